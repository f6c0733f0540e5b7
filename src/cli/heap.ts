/**
 * For commands that run long. Lumen makes much garbage and keeps little, and by default V8 lets each thread's heap grow
 * fourfold between collections. Others leave it alone: after any change of flags, Node's own modules load more slowly.
 */
export async function keepHeapSmall(): Promise<void> {
  (await import("node:v8")).setFlagsFromString("--heap-growing-percent=50");
}

/** For a search, which mostly waits. It also stops the young generation growing, which would slow a server by a quarter. */
export async function keepHeapSmallest(): Promise<void> {
  await keepHeapSmall();
  (await import("node:v8")).setFlagsFromString("--semi-space-growth-factor=1");
}
