// Draws the level, its mesh and the shapes of one moment, with WebGL 2.

/**
 * @import {Colour, Level} from "wits/data.js"
 * @import {Geometry} from "wits/geometry.js"
 * @import {Shapes} from "wits/shapes.js"
 * @typedef {{buffer: WebGLBuffer, floats: number}} Vertices
 * @typedef {{matrix: number[], cut: number, layers: Set<string>}} View
 * @typedef {{colour?: Colour, opacity?: number, lift?: number, isLit?: boolean}} Paint No colour: each vertex has one.
 */
import { unpack } from "wits/data.js";
import { useProgram } from "wits/shaders.js";
import { Shadows, TO_SUN } from "wits/shadows.js";
import { add } from "wits/vectors.js";

/** @type {Record<string, Colour>} */
const COLOURS = { stone: [132, 139, 153], section: [184, 192, 208], crease: [20, 24, 34] };
/** Metres above the ground, to stay clear of it. */
const MESH_LIFT = 0.06;
const NO_CUT = 1e9;

export class Renderer {
  #shadowedCut = NaN;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Level} level
   * @param {Geometry} geometry
   */
  constructor(gl, level, geometry) {
    this.gl = gl;
    this.uniform = useProgram(gl);
    this.shadows = new Shadows(gl, level);
    this.top = geometry.top;
    this.faces = this.#upload(geometry.triangles);
    this.creases = this.#upload(geometry.creases());
    this.floors = level.floors.map(({ colour, ...packed }) => {
      const [triangles, edges, borders] = [packed.triangles, packed.edges, packed.borders].map(unpack);
      return { colour, faces: this.#upload(triangles), edges: this.#upload(edges), borders: this.#upload(borders) };
    });
    this.moving = gl.createBuffer();
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.uniformMatrix4fv(this.uniform("sunMatrix"), false, this.shadows.matrix);
    gl.uniform3fv(this.uniform("toSun"), TO_SUN);
    gl.uniform1f(this.uniform("shadowTexel"), this.shadows.metresPerTexel);
  }

  /**
   * @param {View} view
   * @param {Shapes} shapes
   */
  draw({ matrix, cut, layers }, shapes) {
    const { gl } = this;
    const showsGeometry = layers.has("geometry") && this.faces.floats > 0;
    gl.depthMask(true);
    gl.depthFunc(gl.LEQUAL);
    this.#updateShadows(showsGeometry && layers.has("backs") ? cut : -NO_CUT);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // A face that lies exactly at the cut would flicker.
    this.#look(matrix, cut + 0.005);
    if (showsGeometry) this.#drawGeometry(layers.has("backs"), cut < this.top);
    if (layers.has("mesh")) this.#drawMesh(showsGeometry ? 0.72 : 1);
    this.#look(matrix, NO_CUT);
    this.#drawShapes(shapes);
  }

  /** @type {(matrix: number[], cut: number) => void} */
  #look(matrix, cut) {
    this.gl.uniformMatrix4fv(this.uniform("matrix"), false, matrix);
    this.gl.uniform1f(this.uniform("cut"), cut);
  }

  /** @param {number} cut */
  #updateShadows(cut) {
    if (cut === this.#shadowedCut) return;
    this.#shadowedCut = cut;
    this.#look(this.shadows.matrix, cut);
    this.shadows.update(() => this.#paint(this.gl.TRIANGLES, this.faces, { colour: COLOURS.stone }));
  }

  /**
   * Where the cut opens a solid its back faces show, and painted flat they read as the cut surface.
   * @param {boolean} showsBacks
   * @param {boolean} isCut
   */
  #drawGeometry(showsBacks, isCut) {
    const { gl } = this;
    if (isCut || !showsBacks) gl.enable(gl.CULL_FACE);
    gl.cullFace(gl.BACK);
    gl.polygonOffset(1, 8);
    this.#paint(gl.TRIANGLES, this.faces, { colour: COLOURS.stone, isLit: true });
    gl.cullFace(gl.FRONT);
    gl.polygonOffset(1, -8);
    if (isCut && showsBacks) this.#paint(gl.TRIANGLES, this.faces, { colour: COLOURS.section });
    gl.disable(gl.CULL_FACE);
    gl.polygonOffset(1, 1);
    this.#paint(gl.LINES, this.creases, { colour: COLOURS.crease, opacity: 0.35 });
  }

  /** @param {number} opacity */
  #drawMesh(opacity) {
    const { gl } = this;
    const lift = MESH_LIFT;
    gl.depthMask(opacity === 1);
    for (const { colour, faces } of this.floors) {
      const dimmed = add(COLOURS.crease, colour, 0.36);
      this.#paint(gl.TRIANGLES, faces, { colour: dimmed, opacity, lift, isLit: true });
    }
    for (const { colour, edges, borders } of this.floors) {
      this.#paint(gl.LINES, edges, { colour, opacity: 0.16, lift });
      this.#paint(gl.LINES, borders, { colour, opacity: 0.8, lift });
    }
  }

  /**
   * Bodies and paths show faintly through whatever hides them.
   * @param {Shapes} shapes
   */
  #drawShapes({ washes, marks, bodies }) {
    const { gl } = this;
    /** @type {(floats: number[], paint: Paint) => void} */
    const paint = (floats, how) => this.#paint(gl.TRIANGLES, this.#upload(new Float32Array(floats), this.moving), how);
    gl.depthMask(false);
    paint(washes, {});
    paint(marks, {});
    gl.depthFunc(gl.GREATER);
    paint(marks, { opacity: 0.3 });
    paint(bodies, { opacity: 0.25 });
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(true);
    paint(bodies, { isLit: true });
  }

  /** @type {(floats: Float32Array, reused?: WebGLBuffer) => Vertices} */
  #upload(floats, reused) {
    const { gl } = this;
    const buffer = reused ?? gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, reused ? gl.STREAM_DRAW : gl.STATIC_DRAW);
    return { buffer, floats: floats.length };
  }

  /** @type {(mode: number, vertices: Vertices, paint: Paint) => void} */
  #paint(mode, { buffer, floats }, { colour, opacity = 1, lift = 0, isLit = false }) {
    const { gl } = this;
    const floatsEach = colour ? 3 : 7;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, floatsEach * 4, 0);
    if (colour) {
      gl.disableVertexAttribArray(1);
      gl.vertexAttrib4f(1, colour[0] / 255, colour[1] / 255, colour[2] / 255, 1);
    } else {
      gl.enableVertexAttribArray(1);
      gl.vertexAttribPointer(1, 4, gl.FLOAT, false, floatsEach * 4, 12);
    }
    gl.uniform1f(this.uniform("opacity"), opacity);
    gl.uniform1f(this.uniform("lift"), lift);
    gl.uniform1i(this.uniform("isLit"), Number(isLit));
    gl.drawArrays(mode, 0, floats / floatsEach);
  }
}
