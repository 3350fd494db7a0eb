export const GAME_NAMES = ["cleanup", "gathering"] as const;
export type GameName = (typeof GAME_NAMES)[number];

export const EPISODE_STEPS = 1000;
export const TIMEOUT_STEPS = 25;
/** Above this share of dirty river, nothing grows and no more waste appears. */
export const DIRTY_LIMIT = 0.4;

/** An action's number is its index in this list. */
export const ACTIONS = [
  "FORWARD",
  "BACK",
  "STEP_LEFT",
  "STEP_RIGHT",
  "TURN_LEFT",
  "TURN_RIGHT",
  "BEAM",
  "STAND",
  "CLEAN",
] as const;
export const [TURN_LEFT, TURN_RIGHT, BEAM, STAND, CLEAN] = [4, 5, 6, 7, 8];

export interface Rules {
  title: string;
  agents: number;
  /** How many of `ACTIONS` the game has. */
  actions: number;
  beam: { length: number; width: number };
  hitsToTimeOut: number;
  costs: { beam: number; hit: number; clean: number };
  /** The steps after which an eaten apple returns, or null where that depends on the river. */
  appleReturn: number | null;
  wasteChance: number;
  regrowthChance: number;
  /** `#` wall, `a` apple, `s` spawn point, `r` clean river and `w` waste. */
  map: string[];
}

export const GAMES: Record<GameName, Rules> = {
  cleanup: {
    title: "Cleanup",
    agents: 10,
    actions: 9,
    beam: { length: 5, width: 3 },
    hitsToTimeOut: 1,
    costs: { beam: 1, hit: 50, clean: 1 },
    appleReturn: null,
    wasteChance: 0.5,
    regrowthChance: 0.05,
    map: [
      "##################",
      "#rwwrr.......aaaa#",
      "#wwrww.......aaaa#",
      "#rrwwr..s....aaaa#",
      "#wwrrww......aaaa#",
      "#wrwwr...s...aaaa#",
      "#rwrrw.......aaaa#",
      "#wrrwr....s.aaaaa#",
      "#rwwrr......aaaaa#",
      "#wrrwwr.s...aaaaa#",
      "#rrwrr......aaaaa#",
      "#wwrrw...s..aaaaa#",
      "#rrwwr......aaaaa#",
      "#rwrrw....s.aaaaa#",
      "#wrrwr......aaaaa#",
      "#rwwrrw.s...aaaaa#",
      "#wrrww......aaaaa#",
      "#rrwrr...s..aaaaa#",
      "#wwrrw.......aaaa#",
      "#rrwwr....s..aaaa#",
      "#rwrrww......aaaa#",
      "#wrrwr..s....aaaa#",
      "#rwwrr.......aaaa#",
      "#wrrww.......aaaa#",
      "##################",
    ],
  },
  gathering: {
    title: "Gathering",
    agents: 4,
    actions: 8,
    beam: { length: 20, width: 1 },
    hitsToTimeOut: 2,
    costs: { beam: 0, hit: 0, clean: 0 },
    appleReturn: 25,
    wasteChance: 0,
    regrowthChance: 0,
    map: [
      "######################################",
      "#s.s.....s.s......s.s......s.s....s.s#",
      "#....a........a........a........a....#",
      "#...aaa......aaa......aaa......aaa...#",
      "#..aaaaa....aaaaa....aaaaa....aaaaa..#",
      "#...aaa......aaa......aaa......aaa...#",
      "#....a...aa...a...aa...a....aa..a....#",
      "#a.....aaaaaa...aaaaaa....aaaaaa....a#",
      "#a.....aaaaaa...aaaaaa....aaaaaa.....#",
      "#....a...aa...a...aa...a....aa..a....#",
      "#...aaa......aaa......aaa......aaa...#",
      "#..aaaaa....aaaaa....aaaaa....aaaaa..#",
      "#...aaa......aaa......aaa......aaa...#",
      "#....a........a........a........a....#",
      "#s.s.....s.s......s.s......s.s....s.s#",
      "######################################",
    ],
  },
};
