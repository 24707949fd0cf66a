import type { FeatureMaker } from "../feature";
import { fogFeature } from "../fog/feature";
import { gameEditorFeature } from "../game-editor/feature";
import { importingFeature } from "../importing/feature";
import { libraryFeature } from "../library/feature";
import { propsFeature } from "../props/feature";
import { tacticsFeature } from "../tactics/feature";
import { tokensFeature } from "../tokens/feature";
import { workshopFeature } from "../workshop/feature";

export const GM_FEATURES: readonly FeatureMaker[] = [
  tokensFeature,
  workshopFeature,
  propsFeature,
  fogFeature,
  importingFeature,
  libraryFeature,
  gameEditorFeature,
  tacticsFeature,
];
