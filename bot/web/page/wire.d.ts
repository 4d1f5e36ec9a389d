// What the server sends. Written by `python -m tests.web.make_types`: do not edit.

export type Action = "move" | "keep-drawing" | "all-home" | "finish" | "undo" | "redo" | "hint" | "restart" | "resign" | "solution" | "show-slip" | "review" | "replay" | "retry";

export type CardsJson = {
  columns: Array<Array<string | null>>;
  stock: Array<string | null>;
  waste: Array<string | null>;
  foundations: Array<string | null>;
};

export type ChoiceJson = {
  label: string;
  detail: string;
  style: "plain" | "main" | "danger";
  turns: boolean;
  current: boolean;
  enabled: boolean;
  start?: Record<string, string> | null;
  page?: string | null;
  change?: string | null;
  action?: string | null;
  analyse?: string | null;
  share?: string | null;
  copy?: string | null;
};

export type ChoicesJson = {
  first: Array<ChoiceJson>;
  waiting: Array<ChoiceJson>;
  new: Array<ChoiceJson>;
  pages: Array<ChoiceJson>;
};

export type GameJson = {
  columns: Array<Array<string | null>>;
  stock: Array<string | null>;
  waste: Array<string | null>;
  foundations: Array<string | null>;
  player: string;
  player_id: string;
  language: string;
  palette: Array<string>;
  id: string;
  version: number;
  status: Outcome;
  puzzle: boolean;
  title: string;
  figures: Array<string>;
  rule: string;
  kings_only: boolean;
  seconds_left: number | null;
  sequences: Record<string, number>;
  moves: Array<string>;
  steps: Array<StepJson>;
  known_slips: Array<string>;
  actions: Array<Action>;
  tools: Array<Action>;
  last_turn: Array<StepJson>;
  last_words: string;
  assisted: boolean;
  restart_is_help: boolean;
  ranked: boolean;
  timed: boolean;
  rated: boolean;
  brought_back: boolean;
  slip: SlipJson | null;
  note: string;
  questions: Record<string, LineJson>;
  receipts: Record<string, Record<string, number>>;
  offers: Array<ChoiceJson>;
  arrow?: StepJson | null;
  hint?: HintJson | null;
  ending?: ScreenJson | null;
  prompt?: ScreenJson | null;
  race_starts_in?: number | null;
  racers?: Array<RowJson> | null;
};

export type GroupJson = {
  label: string;
  choices: Array<ChoiceJson>;
};

export type HintJson = {
  move: string | null;
  text: string;
};

export type LineJson = {
  spans: Array<SpanJson>;
  icon: string;
  tone: "plain" | "aside" | "item";
};

export type LineStepJson = {
  move: string;
  from: string;
  to: string;
  count: number;
  shows?: string | null;
  words: string;
  note: string;
};

export type MarksJson = {
  won_until: number | null;
  lost_from: number | null;
};

export type NamedJson = {
  pile: string;
  index: number;
};

export type Outcome = "playing" | "won" | "lost" | "resigned" | "expired";

export type PastGameJson = {
  id: string;
  title: string;
  status: Outcome;
  home: number;
  moves: number;
  started_at: number;
  review_opens: number | null;
};

export type PastGamesJson = {
  games: Array<PastGameJson>;
  page: number;
  pages: number;
};

export type PictureJson = {
  src: string;
  alt: string;
};

export type ProfileJson = {
  player: string;
  player_id: string;
  language: string;
  palette: Array<string>;
};

export type ReviewJson = {
  player: string;
  player_id: string;
  language: string;
  palette: Array<string>;
  id: string;
  title: string;
  puzzle: boolean;
  rule: string;
  kings_only: boolean;
  moves: Array<string>;
  game: ReviewLineJson;
  progress: number;
  marks?: MarksJson | null;
  summary: Array<string>;
  turning_point?: TurningPointJson | null;
  win?: ReviewLineJson | null;
};

export type ReviewLineJson = {
  start: number;
  positions: Array<string>;
  steps: Array<LineStepJson>;
  turns: Array<number>;
  last_playable: number;
};

export type RowJson = {
  place: string;
  name: string;
  cells: Array<string>;
  own: boolean;
};

export type ScreenJson = {
  title: LineJson | null;
  figures: Array<LineJson>;
  lines: Array<LineJson>;
  table: Array<RowJson>;
  footer: Array<LineJson>;
  picture: PictureJson | null;
  choices: Array<GroupJson>;
};

export type SharedJson = {
  posted: boolean;
  message: string;
  text: string;
};

export type ShownSlipJson = {
  columns: Array<Array<string | null>>;
  stock: Array<string | null>;
  waste: Array<string | null>;
  foundations: Array<string | null>;
  title: string;
  text: string;
  steps: Array<StepJson>;
  stuck: Array<NamedJson>;
  earlier_key: string;
};

export type SlipJson = {
  move: string;
  text: string;
  named: Array<NamedJson>;
};

export type SpanJson = {
  text: string;
  kind: "words" | "name" | "code" | "command" | "relative" | "date" | "clock";
  strong: boolean;
  at: number;
};

export type StepJson = {
  move: string;
  from: string;
  to: string;
  count: number;
  shows?: string | null;
};

export type TurningPointJson = {
  at: number;
  played: LineStepJson | null;
  better: LineStepJson;
  why: string;
  foresight: string;
};
