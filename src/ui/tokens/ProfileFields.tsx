import type { ReactNode } from "react";
import { SCENE_LIMITS } from "../../map/limits";
import type { Profile } from "../../table/records/play";
import { MONSTERS } from "../../table/records/profiles";
import { NEUTRAL, PARTY } from "../../tokens/piece";
import { binder, Checkbox, Segmented, TextField } from "../kit/forms/fields";
import { NumberField } from "../kit/forms/NumberField";
import { TokenFace } from "../kit/TokenFace";
import { LookPicker } from "./LookPicker";
import { TemperField } from "./TemperField";

const OTHER_SIDE = "other";
const SIDES = [
  { value: MONSTERS, label: "Monsters" },
  { value: PARTY, label: "Party" },
  { value: NEUTRAL, label: "Neutral" },
  { value: OTHER_SIDE, label: "Other" },
];

const NUMBERS = [
  { key: "rateBonus", label: "Rate bonus", min: -100 },
  { key: "torch", label: "Light carried (spaces)", min: 0 },
  { key: "darkvision", label: "Darkvision (spaces)", min: 0 },
] as const;

const FLAGS = [
  { key: "flying", label: "Flying" },
  { key: "small", label: "Small" },
  { key: "heavyArmor", label: "Heavy armor" },
  { key: "down", label: "Down" },
] as const;

interface ProfileFieldsProps {
  profile: Profile;
  /** Several tokens are edited at once, and each keeps its name. */
  nameless?: boolean;
  /** The token is on the map already, so its numbers matter more than its look. */
  existing?: boolean;
  /** More about who plays it. */
  children?: ReactNode;
  onChange(patch: Partial<Profile>): void;
}

export function ProfileFields({ profile, nameless, existing, children, onChange }: ProfileFieldsProps): ReactNode {
  const field = binder(profile, onChange);
  const maxLength = SCENE_LIMITS.nameLength;
  const isUsualSide = SIDES.some(({ value }) => value === profile.side && value !== OTHER_SIDE);
  // A hero who is charmed is still a player character, and a monster that is won over still isn't.
  const pickSide = (side: string): void =>
    onChange({ side: side === OTHER_SIDE ? "rivals" : side, ...(!existing && { hero: side === PARTY }) });
  return (
    <>
      <div className="row look-row">
        <TokenFace token={{ ...profile, name: profile.name || "?" }} size={56} />
        {!nameless && <TextField className="grow" label="Name" autoFocus maxLength={maxLength} {...field("name")} />}
        <NumberField className="size-field" label="Size" min={1} max={10} {...field("size")} />
      </div>
      {!profile.hero && (
        <TextField label="What players call it" placeholder="The same" maxLength={maxLength} {...field("alias", "")} />
      )}
      <Segmented label="Side" options={SIDES} value={isUsualSide ? profile.side : OTHER_SIDE} onChange={pickSide} />
      {!isUsualSide && (
        <TextField
          label="Side's name"
          hint="Tokens of different sides are enemies."
          maxLength={maxLength}
          {...field("side")}
        />
      )}
      {!profile.hero && <TemperField {...field("temper")} />}
      <div className="row wrap">
        <Checkbox label="Player character" {...field("hero")} />
        {children}
      </div>
      <LookPicker token={profile} suggests={!existing} onChange={(look) => onChange({ look })} />
      <details open={existing} className="senses">
        <summary>Movement and senses</summary>
        <div className="stack">
          <div className="columns">
            {NUMBERS.map(({ key, label, min }) => (
              <NumberField key={key} label={label} min={min} max={100} {...field(key)} />
            ))}
          </div>
          <div className="row wrap">
            {FLAGS.map(({ key, label }) => (
              <Checkbox key={key} label={label} {...field(key)} />
            ))}
          </div>
        </div>
      </details>
    </>
  );
}
