// The data that html.cpp writes into a page, for the type checker.

interface InputJson { name: string; min?: number; max?: number; step?: number; initial: number }
interface SumJson { name?: string; bias: number; weights: [number, number][] }
interface NetworkJson { inputs: InputJson[]; nodes: SumJson[]; outputs: SumJson[] }

interface ShaderJson {
  vertex: string;
  fragment: string;
  vectors: number;
  /** 0 if the values are uniforms. */
  textureWidth: number;
}

interface PictureJson {
  logicalSize: [number, number];
  /** For each input: the index of a state, a flag, or null for a coordinate. */
  bindings: (number | "debug" | "paused" | null)[];
  perFrame: NetworkJson;
  perPixel: NetworkJson;
  shader: ShaderJson | null;
}

interface ControlJson {
  label: string;
  hint: string;
  toggles: boolean;
  /** -1 unless it follows the pointer. */
  pointerAxis: number;
  keys: { name: string; value: number }[];
}

interface CartridgeJson {
  id: string;
  revision: number;
  stateCount: number;
  controls: ControlJson[];
  rules: NetworkJson;
  picture: PictureJson | null;
}

/** What a back end needs to draw: the values that cross from the state, and the sample points. */
interface Frame { values: Float64Array; xs: Float32Array; ys: Float32Array }

interface Stretch { ticks: number; controls: number[] }
interface Recording { tick: number; state: Float32Array; stretches: Stretch[]; finalHash: bigint }
