import { afterEach, expect, test, vi } from 'vitest'
import { host, linkTo } from '../../../src/client/host.ts'

afterEach(() => vi.unstubAllGlobals())

test.for(['a/b?c#d', '../status', '%2F $& :id', '念 念'])('%j stays text in a path and a query', async (text) => {
  const fetch = vi.fn(async () => Response.json({}))
  vi.stubGlobal('fetch', fetch)
  const input = { param: { id: text }, query: { name: text } }
  await host.cards[':id'].file.$get(input)
  const [[path]] = fetch.mock.calls
  const { pathname, searchParams } = new URL(path, 'http://localhost')
  expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'keepsake', 'api', 'cards', text, 'file'])
  expect(searchParams.get('name')).toBe(text)
  expect(linkTo(host.cards[':id'].file.$path(input))).toBe(path)
})
