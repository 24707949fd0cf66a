import { z } from "zod";
import { isObject } from "../../collections";
import { Ground } from "../../map/ground";
import { MINIATURES_RULES } from "../../map/rules";
import { isRefusal, type Refusal } from "../../refusal";
import { type Answer, answerQuestion, questionSchema } from "../../tokens/referee";
import { checked, Fault, optionalList, refusingFaults } from "../checking";
import { readJsonFile } from "../json-file";
import { MAP_FILE_LIMITS, type MapFile } from "../map-file";
import { checkedScenario, propsOf, terrainOf, wallsOf } from "./read";
import { tidyScenario } from "./tidy";

const inquirySchema = z.object({
  map: z.string().min(1).optional(),
  questions: optionalList(questionSchema, MAP_FILE_LIMITS.questions, "questions"),
});

/** A scenario's questions, waiting for the map file that it may name. */
export interface Inquiry {
  readonly ok: true;
  /** A path from the scenario's folder. */
  readonly map?: string;
  answer(map?: Pick<MapFile, "plan">): Answer[] | Refusal;
}

export function readInquiry(bytes: Uint8Array): Inquiry | Refusal {
  return refusingFaults((): Inquiry => {
    const [typed, ...more] = readJsonFile(bytes).documents;
    const json = tidyScenario(typed);
    if (!isObject(json) || more.length > 0) throw new Fault("A scenario is one JSON object.", "unknown-format");
    const { map, questions } = checked(inquirySchema, json, "scenario");
    if (map !== undefined && (json.grid !== undefined || json.walls !== undefined)) {
      throw new Fault('A "map" takes the place of "grid" and "walls". Keep one or the other.');
    }
    return { ok: true, map, answer: (file) => refusingFaults(() => answerAll(json, questions, file)) };
  });
}

function answerAll(
  json: object,
  questions: z.infer<typeof inquirySchema>["questions"],
  map?: Pick<MapFile, "plan">,
): Answer[] {
  const scenario = checkedScenario(map ? { ...json, grid: map.plan.grid, walls: map.plan.walls } : json);
  const ground = new Ground(scenario.grid, { ...MINIATURES_RULES, ...scenario.rules });
  for (const [index, prop] of propsOf(scenario).entries()) ground.setProp(String(index), prop);
  for (const [index, wall] of wallsOf(scenario).entries()) ground.setWall(String(index), wall);
  for (const terrain of [...(map?.plan.terrain ?? []), ...terrainOf(scenario)])
    ground.paint({ ...ground.paintAt(terrain.at), ...terrain });
  return questions.map((question, index) => {
    const answer = answerQuestion(ground, scenario.tokens, question);
    if (isRefusal(answer)) throw new Fault(`Question ${index + 1}: ${answer.message}.`);
    return answer;
  });
}
