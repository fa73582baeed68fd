const releases: (() => void)[] = []

/** For what outlives every component: DSH can unload the plugin without reloading its page. */
export function onRelease(release: () => void): void {
  releases.push(release)
}

export function releaseAll(): void {
  for (const release of releases.splice(0).reverse()) release()
}
