// What the page's scripts hand to one another, for the type checker.

/** A moment of the game, and the size to draw it at. In play, it may reuse the frame before. */
interface Frame { save: Uint8Array; paused: boolean; debug: boolean; width: number; height: number; inPlay?: boolean }

/** Newer than the checker's list of what browsers have. */
declare function reportError(error: unknown): void;
