import { describe, expect, it, vi } from "vitest";
import { followSteering, pixelsToAnInch, Steering } from "./display";
import { seated, tokenAt } from "./presence.testkit";

function withCamera(seat) {
  const person = seated(seat);
  const camera = { current: () => ({ centre: [6, 5], spacesAcross: 20 }), lookAt: vi.fn(), bringIntoView: vi.fn() };
  person.client.camera = camera;
  person.put("tokens", "wren", tokenAt("wren", [1, 1]));
  return { ...person, camera, walk: (at) => person.put("tokens", "wren", tokenAt("wren", at)) };
}

const steer = { centre: [3, 4], spacesAcross: 9, held: true };

describe("a display", () => {
  it("keeps the party in view until a GM steers it", () => {
    const { client, camera, hear, walk } = withCamera("tv");
    followSteering(client, undefined);
    walk([8, 8]);
    hear("gm", { steer });
    hear("gm", { steer: { ...steer }, cursor: [1, 1] });
    walk([2, 2]);
    expect(camera.bringIntoView.mock.calls).toEqual([[[8.5, 8.5]]]);
    expect(camera.lookAt.mock.calls).toEqual([[[3, 4], 9]]);
  });

  it.each([undefined, { ...steer, held: false }])("follows the party again once the GM lets go: %j", (after) => {
    const { client, camera, hear, walk } = withCamera("tv");
    followSteering(client, undefined);
    hear("gm", { steer });
    hear("gm", { steer: after });
    walk([8, 8]);
    expect(camera.bringIntoView.mock.calls).toEqual([[[8.5, 8.5]]]);
  });

  it("holds an inch to a space whatever the GM's zoom, and never moves by itself under miniatures", () => {
    const { client, camera, hear, walk } = withCamera("tv");
    followSteering(client, 37.5);
    walk([8, 8]);
    hear("gm", { steer });
    expect(camera.lookAt.mock.calls).toEqual([
      [[6, 5], 37.5],
      [[3, 4], 37.5],
    ]);
    expect(camera.bringIntoView).not.toHaveBeenCalled();
  });

  it("finds the inch from the screen's diagonal", () => {
    expect(pixelsToAnInch({ width: 1600, height: 1200 }, 20)).toBe(100);
  });

  it("is sent the GM's camera only while they steer", () => {
    const { client, presence } = withCamera("gm");
    const steering = new Steering(client);
    client.own.setState({ looks: 1 });
    expect(presence.steer).toBeUndefined();
    steering.following.setState(true, true);
    client.camera.current = () => steer;
    client.own.setState({ looks: 2 });
    expect(presence.steer).toMatchObject(steer);
    steering.following.setState(false, true);
    expect(presence.steer).toBeUndefined();
    steering.send();
    expect(presence.steer.held).toBe(false);
    client.showScene("another");
    expect(presence.steer).toBeUndefined();
  });
});
