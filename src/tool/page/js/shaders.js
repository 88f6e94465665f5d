// The page's one WebGL program. Faces are shaded flat, from the slope of their position across the screen.

const VERTEX = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 colour;
uniform mat4 matrix;
uniform float lift;
out vec3 world;
out vec4 tint;
void main() {
  world = position;
  tint = colour;
  gl_Position = matrix * vec4(position + vec3(0.0, lift, 0.0), 1.0);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
in vec3 world;
in vec4 tint;
uniform mat4 sunMatrix;
uniform vec3 toSun;
uniform highp sampler2DShadow shadows;
uniform float shadowTexel;
uniform float cut;
uniform float opacity;
uniform bool isLit;
out vec4 pixel;

float sunlight(vec3 normal) {
  vec3 place = (sunMatrix * vec4(world + normal * shadowTexel * 2.5, 1.0)).xyz * 0.5 + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(shadows, 0));
  float light = 0.0;
  for (int k = 0; k < 4; k++) light += texture(shadows, place + vec3((vec2(k & 1, k >> 1) - 0.5) * texel, 0.0));
  return light / 4.0 * max(dot(normal, toSun), 0.0);
}

void main() {
  vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
  if (world.y > cut) discard;
  vec3 shade = tint.rgb;
  if (isLit) {
    vec3 sky = vec3(0.50, 0.55, 0.66) * (0.9 + 0.2 * normal.y + 0.1 * normal.x);
    shade *= sky + vec3(0.62, 0.56, 0.45) * sunlight(normal);
  }
  pixel = vec4(shade, 1.0) * tint.a * opacity;
}`;

/**
 * Makes the program current, and returns a function that finds its uniforms.
 * @param {WebGL2RenderingContext} gl
 */
export function useProgram(gl) {
  const program = gl.createProgram();
  for (const source of [VERTEX, FRAGMENT]) {
    const shader = gl.createShader(source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("The graphics context was lost. Load the page again.");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  return (/** @type {string} */ name) => gl.getUniformLocation(program, name);
}
