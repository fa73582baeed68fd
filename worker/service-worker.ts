// Serves our own page from the cache, so that it opens while DSH is stopped. It answers no other request.
import { cleanupOutdatedCaches, type PrecacheEntry, precacheAndRoute } from 'workbox-precaching'

/** Every built file with a hash of its content, filled in by the build. */
declare const PAGE_FILES: PrecacheEntry[]
declare function skipWaiting(): Promise<void>
declare const clients: { claim(): Promise<void> }

precacheAndRoute(PAGE_FILES)
cleanupOutdatedCaches()

// A new version waits until the user has agreed to reload.
addEventListener('message', (event) => event.data?.type === 'SKIP_WAITING' && skipWaiting())
addEventListener('activate', () => clients.claim())
