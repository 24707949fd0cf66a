import { describe, expect, test } from "vitest";
import { described, line, read, refusalOf, uvtt } from "../formats.testkit";

const wallsOf = (...file) => described(read(uvtt(...file)).plan.walls);
const portal = (closed, ...numbers) => ({ bounds: line(...numbers), closed });

describe("Universal VTT", () => {
  test("the origin is taken from walls, objects, portals and lights alike", () => {
    const { plan } = read(
      uvtt(
        {
          line_of_sight: [line(31, 21, 31, 23)],
          objects_line_of_sight: [line(33, 21, 34, 21, 34, 22)],
          portals: [portal(true, 36, 21, 36, 22)],
          lights: [{ position: { x: 32.5, y: 22.5 }, range: 3, color: "ffECCD8b" }],
        },
        [30, 20],
      ),
      "maps/Guard room.dd2vtt",
    );
    expect(described(plan.walls)).toEqual(["door 6,1 6,2", "wall 1,1 1,3", "wall 3,1 4,1", "wall 4,1 4,2"]);
    expect(plan.lights).toEqual([{ at: [2.5, 2.5], radius: 3, color: "#eccd8b" }]);
    expect(plan).toMatchObject({ name: "Guard room", fog: "sight", lighting: "lit", grid: { columns: 8, rows: 5 } });
  });

  test("a map with no walls starts covered", () => {
    expect(read(uvtt()).plan.fog).toBe("covered");
  });

  test("a partial space counts if half of it is on the picture", () => {
    const { plan, frame } = read(uvtt({ line_of_sight: [line(4, 2, 4, 3)] }, [2.25, 0.75], [8.25, 5.5]));
    expect(plan.grid).toMatchObject({ columns: 9, rows: 5 });
    expect(frame.origin).toEqual([0.25, -0.25]);
    expect(described(plan.walls)).toEqual(["wall 2,1 2,2"]);
  });

  test("an unclosed portal is a window, but an open door from Arkenforge", () => {
    const portals = [portal(false, 4, 2, 4, 3), portal(undefined, 6, 2, 6, 3)];
    expect(wallsOf({ portals })).toEqual(["door 6,2 6,3", "window 4,2 4,3"]);
    expect(wallsOf({ portals, software: "Arkenforge" })).toEqual(["door 4,2 4,3 open", "door 6,2 6,3"]);
  });

  test("Arkenforge's four portals round a door make one door in a frame", () => {
    const portals = [
      portal(true, 3.9, 2, 4.1, 2),
      portal(true, 4.1, 2, 4.1, 3),
      portal(true, 4.1, 3, 3.9, 3),
      portal(true, 3.9, 3, 3.9, 2),
    ];
    expect(wallsOf({ portals, software: "Arkenforge" })).toEqual([
      "door 4,2 4,3",
      "wall 3.9,2 4.1,2",
      "wall 3.9,3 4.1,3",
    ]);
  });

  test("baked lights are not tinted again, and lights off the picture go", () => {
    const lights = [2, 20].map((x) => ({ position: { x, y: 2 }, range: 3, color: "ffff0000" }));
    const map = read(uvtt({ lights, environment: { baked_lighting: true } }));
    expect(map.plan.lights).toEqual([{ at: [2, 2], radius: 3 }]);
    expect(map.remarks).toContain("Left out 1 light beyond the picture.");
  });

  test("low ambient light darkens only a map that has lights", () => {
    const environment = { ambient_light: "ff101018" };
    expect(read(uvtt({ environment })).plan.lighting).toBe("lit");
    expect(read(uvtt({ environment, lights: [{ position: { x: 1, y: 1 }, range: 2 }] })).plan.lighting).toBe("dark");
  });

  test("a large picture reads the same however its base64 is escaped or wrapped", () => {
    const picture = Buffer.alloc(1_700_001, Buffer.from([251, 255, 254, 7, 63]));
    const base64 = picture.toString("base64");
    const spellings = [
      base64,
      `data:image/png;base64,${base64}`,
      base64.replaceAll("/", "\\/").replaceAll("+", "\\u002B"),
      base64.replace(/.{75}/g, "$&\\r\\n"),
    ];
    for (const spelling of spellings) {
      const text = JSON.stringify({ extra: { image: "AAAA" }, image: "?", ...uvtt() }).replace("?", spelling);
      expect(picture.equals(read(text).image)).toBe(true);
    }
  });

  test.each([undefined, null, "", "C:\\maps\\cave.png"])("with the image %j, a picture is asked for", (image) => {
    expect(read(uvtt({ image }))).toMatchObject({ image: undefined, wantsPicture: "" });
  });

  test("a fault is named with its place", () => {
    expect(refusalOf({ resolution: { pixels_per_grid: 70 } })).toContain("resolution.map_size is missing");
    expect(refusalOf(uvtt({ line_of_sight: [line(0, 0, 1, "2")] }))).toContain(
      "line_of_sight[0][1].y, expected a number",
    );
    expect(refusalOf(uvtt({}, [0, 0], [501, 5]))).toContain("at most 500 spaces across");
  });
});
