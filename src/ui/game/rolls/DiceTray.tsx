import { Eraser, Volume2, VolumeX, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formulaOf, type Pool } from "../../../rules/dice/formula";
import { Button, IconButton } from "../../kit/Button";
import { useFlag } from "../../kit/device";
import { Select } from "../../kit/forms/fields";
import { NumberField } from "../../kit/forms/NumberField";
import { BottomBar } from "../../kit/overlays/slots";
import { useClient } from "../../use-client";
import { Die } from "./Die";
import { DICE_SOUND } from "./rattle";

const DICE = [4, 6, 8, 10, 12, 20, 100];
const USUAL: Pool = [20];

const AUDIENCES = [
  { value: "/r", label: "Everyone" },
  { value: "/gmroll", label: "Me and the GM" },
  { value: "/blindroll", label: "The GM alone" },
  { value: "/selfroll", label: "Only me" },
];

export function DiceTray(): ReactNode {
  const client = useClient();
  const [pool, setPool] = useState<Pool>([]);
  const [bonus, setBonus] = useState(0);
  const [command, setCommand] = useState(AUDIENCES[0].value);
  const [sound, setSound] = useFlag(DICE_SOUND);
  const formula = formulaOf(pool.length > 0 ? pool : USUAL, bonus);
  const clear = (): void => {
    setPool([]);
    setBonus(0);
  };
  const roll = (): void => {
    void client.run({ type: "chat", text: `${command} ${formula}` });
    clear();
  };
  return (
    <BottomBar label="Dice tray" className="dice-tray">
      <div className="dice-picks">
        {DICE.map((sides) => (
          <Button
            key={sides}
            variant="quiet"
            className="icon-only"
            aria-label={`Add a d${sides}`}
            onPress={() => setPool([...pool, sides])}
          >
            <Die sides={sides} face={sides} className={pool.includes(sides) ? "picked" : ""} />
          </Button>
        ))}
      </div>
      <NumberField label="Plus" min={-99} max={99} value={bonus} onChange={setBonus} />
      <Select label="Who sees the roll" hideLabel options={AUDIENCES} value={command} onChange={setCommand} />
      <div className="dice-foot row">
        <Button variant="primary" className="grow" onPress={roll}>
          Roll {formula}
        </Button>
        <IconButton icon={Eraser} label="Clear the dice" onPress={clear} />
        <IconButton
          icon={sound ? Volume2 : VolumeX}
          label="Dice sound"
          active={sound}
          onPress={() => setSound(!sound)}
        />
        <IconButton icon={X} label="Close the tray" onPress={() => client.closeDialog()} />
      </div>
    </BottomBar>
  );
}
