import { Buffer, BufferUsage, earcut, Geometry, Mesh, Shader } from "pixi.js";
import { circle } from "../../map/segments";
import type { Point } from "../../map/units";
import { STROKE_SHADER, STYLES } from "./stroke-shader";

/** Its start, its end, its corner, then half its width, its style and its distance along the line, and its colour. */
const VERTEX_FLOATS = 10;
/** As a half-width, it leaves no edge to soften. */
const FILLED = -1;

/** A `#rrggbb` colour and an opacity, as the shader reads them. */
export function packColor(color: string, alpha = 1): number {
  const rgb = Number.parseInt(color.slice(1), 16);
  return ((rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16) | (Math.round(alpha * 255) << 24)) >>> 0;
}

export function circlePoints(centre: Point, radius: number, pieces = 48): Point[] {
  const points = circle(centre, radius, pieces);
  return [...points, points[0]];
}

function newGeometry(): Geometry {
  const buffer = new Buffer({ data: new Float32Array(0), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  const stride = VERTEX_FLOATS * 4;
  return new Geometry({
    attributes: {
      aPosition: { buffer, stride, offset: 0, format: "float32x2" },
      aEnd: { buffer, stride, offset: 8, format: "float32x2" },
      aCorner: { buffer, stride, offset: 16, format: "float32x2" },
      aStyle: { buffer, stride, offset: 24, format: "float32x3" },
      aColor: { buffer, stride, offset: 36, format: "unorm8x4" },
    },
    indexBuffer: new Buffer({ data: new Uint32Array(0), usage: BufferUsage.INDEX | BufferUsage.COPY_DST }),
  });
}

let shader: Shader | undefined;

/**
 * Smooth lines and patterned fills in one draw call. Widths and patterns are in CSS pixels at any zoom, and nothing
 * is tessellated, so a route can be redrawn every frame.
 */
export class Strokes extends Mesh<Geometry, Shader> {
  private vertices = new Float32Array(256 * VERTEX_FLOATS);
  private colors = new Uint32Array(this.vertices.buffer);
  private corners = new Uint32Array(256 * 3);
  private vertexCount = 0;
  private cornerCount = 0;

  constructor() {
    shader ??= Shader.from({ gl: STROKE_SHADER });
    super({ geometry: newGeometry(), shader, visible: false });
  }

  /** With round ends and joints. A single point makes a dot. */
  line(points: readonly Point[], color: number, width: number, dashed = false): void {
    const style = dashed ? STYLES.dashed : STYLES.fill;
    this.reserve(4 * points.length);
    let along = 0;
    for (let index = Math.min(1, points.length - 1); index >= 0 && index < points.length; index++) {
      const [from, to] = [points[Math.max(index - 1, 0)], points[index]];
      const first = this.vertexCount;
      for (let corner = 0; corner < 4; corner++) {
        this.vertex(from, to, corner < 2 ? -1 : 1, corner % 2 ? -1 : 1, width / 2, style, along, color);
      }
      this.triangle(first, first + 1, first + 2);
      this.triangle(first + 1, first + 2, first + 3);
      along += Math.hypot(to[0] - from[0], to[1] - from[1]);
    }
  }

  convex(points: readonly Point[], color: number, style: keyof typeof STYLES = "fill"): void {
    const first = this.outline(points, color, STYLES[style]);
    for (let index = 2; index < points.length; index++) this.triangle(first, first + index - 1, first + index);
  }

  polygon(points: readonly Point[], color: number): void {
    const first = this.outline(points, color, STYLES.fill);
    const corners = earcut(points.flat());
    for (let at = 0; at < corners.length; at += 3) {
      this.triangle(first + corners[at], first + corners[at + 1], first + corners[at + 2]);
    }
  }

  /** Shows what has been added since the last time, in place of what it showed. */
  finish(): void {
    this.visible = this.cornerCount > 0;
    if (this.visible) {
      this.geometry.getBuffer("aPosition").setDataWithSize(this.vertices, this.vertexCount * VERTEX_FLOATS, true);
      this.geometry.indexBuffer.setDataWithSize(this.corners, this.cornerCount, true);
      this.geometry.indexCount = this.cornerCount;
    }
    this.vertexCount = 0;
    this.cornerCount = 0;
  }

  override destroy(): void {
    if (this.destroyed) return;
    const { geometry } = this;
    super.destroy();
    geometry.destroy(true);
  }

  private outline(points: readonly Point[], color: number, style: number): number {
    this.reserve(points.length);
    for (const point of points) this.vertex(point, point, 0, 0, FILLED, style, 0, color);
    return this.vertexCount - points.length;
  }

  /** No shape has more than three triangle corners to a vertex. */
  private reserve(more: number): void {
    const needed = this.vertexCount + more;
    if (needed * VERTEX_FLOATS <= this.vertices.length) return;
    const [colors, corners] = [new Uint32Array(2 * needed * VERTEX_FLOATS), new Uint32Array(2 * needed * 3)];
    colors.set(this.colors);
    corners.set(this.corners);
    this.colors = colors;
    this.corners = corners;
    this.vertices = new Float32Array(colors.buffer);
  }

  private vertex(
    from: Point,
    to: Point,
    end: number,
    side: number,
    halfWidth: number,
    style: number,
    along: number,
    color: number,
  ): void {
    const { vertices } = this;
    let at = this.vertexCount++ * VERTEX_FLOATS;
    vertices[at++] = from[0];
    vertices[at++] = from[1];
    vertices[at++] = to[0];
    vertices[at++] = to[1];
    vertices[at++] = end;
    vertices[at++] = side;
    vertices[at++] = halfWidth;
    vertices[at++] = style;
    vertices[at++] = along;
    this.colors[at] = color;
  }

  private triangle(a: number, b: number, c: number): void {
    this.corners[this.cornerCount++] = a;
    this.corners[this.cornerCount++] = b;
    this.corners[this.cornerCount++] = c;
  }
}
