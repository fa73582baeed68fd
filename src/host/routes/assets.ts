import { readdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { Hono } from 'hono'
import { getMimeType } from 'hono/utils/mime'

/** Our own page loads nothing from elsewhere, and no other site may frame it. */
const PAGE_POLICY =
  "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"

/** Serves the built views. Only names that the folder really holds are looked up, so no path leads out of it. */
export function assetRoutes(folder: string): Hono {
  let names = new Set<string>()
  return new Hono()
    .get('/keepsake', (c) => c.redirect('/keepsake/'))
    .get('/keepsake/*', async (c) => {
      const name = c.req.path.slice('/keepsake/'.length) || 'index.html'
      // An update brings new names while DSH runs.
      if (!names.has(name))
        names = new Set(
          readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll(sep, '/')),
        )
      const type = getMimeType(name)
      if (!names.has(name) || !type) return c.notFound()
      return c.body(await readFile(join(folder, name)), 200, {
        'content-type': type,
        'cache-control': name.startsWith('assets/') ? 'private, max-age=31536000, immutable' : 'no-cache',
        ...(name === 'index.html' && { 'content-security-policy': PAGE_POLICY }),
      })
    })
}
