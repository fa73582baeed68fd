const releases = new Set<() => void>()

/** For what outlives every component: DSH can unload the plugin without reloading its page. Returns its undo. */
export function onRelease(release: () => void): () => void {
  releases.add(release)
  return () => releases.delete(release)
}

export function releaseAll(): void {
  for (const release of [...releases].reverse()) release()
  releases.clear()
}
