/** The page's addresses are relative, and behind some proxies the bot can't see a missing slash. */

if (!location.pathname.endsWith("/")) location.replace(`${location.pathname}/${location.hash}`);
