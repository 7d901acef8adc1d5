/** What the engine finds out about a puzzle after each edit. */

import { useQuery, type Query } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Estimate, HeatMap, Rating, Redundant } from "../engine/results";
import type { Board, Candidate } from "../model/board";
import type { Variant } from "../model/sheet";
import { useClashes, type Clashes } from "../ui/view";
import { useWarmUp } from "./warm-up";

export interface Survey {
  clashes: Clashes;
  count: Query<bigint>;
  heat: Query<HeatMap>;
  /** These two stand in for the count and the heat map while those are slow. */
  estimate?: Estimate;
  candidates?: Board;
  /** The clues that would each leave one solution. */
  uniqueClues: readonly Candidate[];
  redundant?: Redundant;
  rating?: Rating;
}

export function useSurvey(variant: Variant, wantsHeat: boolean): Survey {
  const clashes = useClashes(variant);
  const isClassic = variant.rules.length === 0;
  const count = useQuery(queues.count, "count", [variant]);
  const heat = useQuery(queues.heat, "heatMap", wantsHeat && [variant]);

  const isLate = (query: Query<unknown>): boolean => query.isSlow || query.state === "stopped";
  const estimate = useQuery(queues.estimate, "estimate", isLate(count) && [variant]).value;
  // Under rules, a count is often slow where the candidates are not.
  const needsCandidates = isClassic ? isLate(heat) : wantsHeat && !heat.value;
  const candidates = useQuery(queues.details, "candidates", needsCandidates && [variant]).value;
  const redundant = useQuery(
    queues.count,
    "redundant",
    (isClassic ? !!count.value : count.value === 1n) && [variant],
  ).value;
  const rating = useQuery(queues.count, "rate", isClassic && count.value === 1n && [variant]).value;
  useWarmUp(isClassic && heat.state === "done" && count.state === "done");

  const { bestClues = [], counts = [] } = heat.value ?? {};
  const uniqueClues = bestClues.filter(({ cell, digit }) => counts[cell][digit - 1] === 1n);
  return { clashes, count, heat, estimate, candidates, uniqueClues, redundant, rating };
}

/** The share of the solutions that have each digit in `cell`. */
export function shares({ counts, total }: HeatMap, cell: number): number[] {
  return counts[cell].map((count) => Number(count) / Number(total));
}
