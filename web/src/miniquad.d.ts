// What miniquad's gl.js declares, and what the program exports.

interface ProgramExports {
  memory: WebAssembly.Memory;
  _start(): void;
  frame(): void;
  hashland_work(milliseconds: number): number;
  resize(width: number, height: number): void;
  focus(hasFocus: boolean): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(codePoint: number): void;
}

type TypedArrayClass = new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView;

declare const canvas: HTMLCanvasElement;
declare var importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: ProgramExports;
declare var getArray: (address: number, kind: TypedArrayClass, length: number) => ArrayBufferView;
declare function into_sapp_keycode(code: string): number | undefined;
