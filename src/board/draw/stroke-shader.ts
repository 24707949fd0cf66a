export const STYLES = { fill: 0, dashed: 1, hatch: 2, dots: 3 } as const;

/** Grows a segment into a quad just wide enough for its soft edge. All that it hands on is in CSS pixels. */
const vertex = `
attribute vec2 aPosition;
attribute vec2 aEnd;
attribute vec2 aCorner;
attribute vec3 aStyle;
attribute vec4 aColor;

uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;

varying vec2 vPlace;
varying vec4 vShape;
varying vec4 vColor;

void main() {
  mat3 toScreen = uWorldTransformMatrix * uTransformMatrix;
  float scale = toScreen[0][0];
  vec2 run = (aEnd - aPosition) * scale;
  float span = length(run);
  vec2 ahead = span > 0.001 ? run / span : vec2(1.0, 0.0);
  float reach = aStyle.x + 1.0;
  vec2 local = vec2(aCorner.x * reach + (aCorner.x > 0.0 ? span : 0.0), aCorner.y * reach);
  vec2 screen = (toScreen * vec3(aPosition, 1.0)).xy + ahead * local.x + vec2(-ahead.y, ahead.x) * local.y;
  gl_Position = vec4((uProjectionMatrix * vec3(screen, 1.0)).xy, 0.0, 1.0);
  vPlace = aStyle.x < 0.0 ? aPosition * scale : local;
  vShape = vec4(aStyle.xy, aStyle.z * scale, span);
  vColor = vec4(aColor.rgb * aColor.a, aColor.a);
}`;

const fragment = `
precision highp float;

varying vec2 vPlace;
varying vec4 vShape;
varying vec4 vColor;

void main() {
  float halfWidth = vShape.x;
  float style = vShape.y;
  float ink = 1.0;
  if (halfWidth >= 0.0) {
    float beyond = max(-vPlace.x, vPlace.x - vShape.w);
    if (style > 0.5) beyond = max(beyond, abs(mod(vPlace.x + vShape.z, 15.0) - 7.5) - 3.0);
    ink = clamp(halfWidth + 0.5 - length(vec2(max(beyond, 0.0), vPlace.y)), 0.0, 1.0);
  } else if (style > ${STYLES.dots - 0.5}) {
    ink = 0.22 + 0.78 * clamp(2.3 - length(mod(vPlace, 9.0) - 4.5), 0.0, 1.0);
  } else if (style > ${STYLES.hatch - 0.5}) {
    ink = 0.22 + 0.78 * clamp(1.4 - 0.7 * abs(mod(vPlace.x + vPlace.y, 11.0) - 5.5), 0.0, 1.0);
  }
  gl_FragColor = vColor * ink;
}`;

export const STROKE_SHADER = { name: "strokes", vertex, fragment };
