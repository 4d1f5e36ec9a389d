/** Shares a result: the bot posts it, or else the player gets its text to paste. */

import { persist } from "./api.js";
import { element } from "./dom.js";
import { notify } from "./notices.js";
import { closeDialog, openDialog } from "./panels.js";
import { refusalText, say } from "./texts.js";

/** @param {string} id The game's. */
export async function share(id) {
  const { status, body } = await persist("POST", `api/games/${id}/share`);
  if (status !== 200) notify(refusalText(body));
  else if (body.posted) notify(body.message);
  else await copy(body.text, body.message);
}

/**
 * @param {string} text
 * @param {string} why
 */
export async function copy(text, why = "") {
  try {
    await navigator.clipboard.writeText(text);
    closeDialog();
    notify(`${say("copied")} ${why}`);
  } catch {
    // Safari copies only within a press, and a browser inside an app may never.
    const box = element("textarea", { value: text, readOnly: true, ariaLabel: say("copy") });
    const choices = [{ choices: [{ label: say("copy"), run: () => copy(text, why) }] }];
    const screen = { title: say("copy"), lines: why ? [why, box] : [box], choices };
    openDialog(screen, ({ run }) => run?.(), { routed: false });
    box.select();
  }
}
