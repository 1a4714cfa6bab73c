// What the extension and the arena's page say to each other.
import type { FromMarkdown, Lane } from "./chat";

export interface Rating {
  model: string;
  elo: number;
  wins: number;
  losses: number;
}

export interface Round {
  prompt: string;
  lanes: Lane[];
  winner?: string;
}

export interface ArenaState {
  models: string[];
  ratings: Rating[];
  rounds: Round[];
  /** The models that the last round's vote can go to. */
  candidates: string[];
  busy: boolean;
}

export type FromArena =
  | { type: "ready" | "stop" | "changeModels" }
  | { type: "send"; prompt: string }
  | { type: "vote"; model: string }
  | FromMarkdown;
