import { once } from 'node:events'
import { statSync, writeFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { Dsh } from '../support/dsh.ts'
import { addCard, memory } from '../support/records.ts'

let dsh
let card
beforeAll(async () => {
  dsh = await Dsh.start({
    language: null,
    prepare(fresh) {
      fresh.dataDir = join(fresh.scratch, '别处 data')
      fresh.env.KEEPSAKE_DIR = fresh.dataDir
      const config = '- id: dsh-keepsake\n  config:\n    recallCount: 3\n    openingTokens: lots\n'
      writeFileSync(join(fresh.home, 'profiles/web/cordis.patch.yml'), config)
    },
  })
})
afterAll(() => dsh.stop())

/** Sends the path and headers exactly as given, which `fetch` would not. */
async function raw(method, path, headers = {}) {
  const sending = request({ host: '127.0.0.1', port: new URL(dsh.url).port, method, path, headers, agent: false })
  sending.on('error', () => {})
  if (headers['content-length']) sending.flushHeaders()
  else sending.end()
  const [response] = await once(sending, 'response')
  const body = await text(response)
  sending.destroy()
  return { status: response.statusCode, body }
}

test('a fresh store, in the folder that KEEPSAKE_DIR names, is owner-only and has one starter card in the language', async () => {
  expect(await dsh.api('GET', 'cards')).toMatchObject([{ name: '念念' }])
  await dsh.api('PUT', 'locale', { language: 'en', zone: 'Europe/Paris' })
  expect(await dsh.api('GET', 'cards')).toMatchObject([{ name: 'Nian' }])
  expect(statSync(dsh.dataDir).mode & 0o777).toBe(0o700)
  for (const name of ['keepsake.db', 'keepsake.db-wal'])
    expect(statSync(join(dsh.dataDir, name)).mode & 0o777).toBe(0o600)
  card = await addCard(dsh, { name: 'Mo' }, memory('Lin plays the cello'), memory('晚舟的猫叫板凳'))
})

test('the config sets defaults, and a mistake in it is named', async () => {
  expect(await dsh.api('GET', 'status')).toMatchObject({
    config: { recallCount: 3 },
    problems: [expect.stringContaining('openingTokens')],
  })
})

describe('the guard', () => {
  const routes = [
    ...['cards', 'search', 'status', 'export', 'changes', 'pictures/x', 'conversations/x', 'backups'].map((path) => [
      'GET',
      `api/${path}`,
    ]),
    ...['sync', 'import', 'update-check'].map((path) => ['POST', `api/${path}`]),
    ['PUT', 'api/conversations/x'],
    ['DELETE', 'api/conversations'],
    ['GET', ''],
    ['GET', 'embed.js'],
  ]

  test.each([
    { host: 'evil.example' },
    { host: '127.0.0.1.evil.example' },
    { origin: 'https://evil.example' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
  ])('refuses %o on every route', async (headers) => {
    for (const [method, path] of routes) {
      const { status, body } = await raw(method, `/keepsake/${path}`, headers)
      expect([path, status, JSON.parse(body).error.code]).toEqual([path, 403, 'forbidden'])
    }
  })

  test('serves no path outside its folders', async () => {
    expect((await raw('GET', '/keepsake/embed.js')).status).toBe(200)
    for (const path of [
      '..%2findex.js',
      'assets/..%2f..%2fthread.js',
      '..%5cindex.js',
      '%2e%2e%2f%2e%2e%2fpackage.json',
      'assets',
    ]) {
      expect([path, (await raw('GET', `/keepsake/${path}`)).status]).toEqual([path, 404])
    }
    for (const method of ['GET', 'PUT', 'DELETE']) {
      expect((await dsh.fetch(method, `cards/${card}/file?name=../../../keepsake.db`)).status).toBe(403)
    }
  })

  test('refuses an oversized body before reading it', async () => {
    for (const [method, path] of [
      ['POST', 'sync'],
      ['POST', 'import?name=a.json'],
      ['PUT', 'conversations/x'],
      ['PUT', 'locale'],
      ['PUT', `cards/${card}/file?name=a`],
    ]) {
      const { status, body } = await raw(method, `/keepsake/api/${path}`, { 'content-length': String(2 ** 36) })
      expect([path, status, JSON.parse(body).error.code]).toEqual([path, 413, 'too-large'])
    }
    const refused = await dsh.fetch('PUT', 'conversations/x', 'x'.repeat(20 * 2 ** 20))
    expect(refused.status).toBe(413)
  })
})

test('a wrong request names the field and changes nothing', async () => {
  const before = await dsh.records()
  const good = { ...before.find((record) => record.kind === 'memory'), id: 'good' }
  for (const [method, path, body, status, named] of [
    ['PUT', 'conversations/x', {}, 400, 'card is required'],
    ['PUT', 'conversations/x', { card: 5 }, 400, 'card: '],
    ['PUT', 'conversations/x', { card: 'nope' }, 404, 'card: '],
    ['PUT', 'conversations/x', '{"card":', 400, 'body is not JSON'],
    ['PUT', 'locale', { language: 'en', zone: 'Mars/Olympus' }, 400, 'zone: '],
    ['GET', 'search?q=a', undefined, 400, 'card is required'],
    ['GET', `search?card=${card}&q=a&limit=-1`, undefined, 400, 'limit: '],
    ['GET', 'search?card=nope&q=a', undefined, 404, 'card: '],
    [
      'POST',
      'sync',
      { cursor: null, records: [good, { ...good, id: 'bad', importance: 'high' }] },
      400,
      'records.1.importance: ',
    ],
    ['POST', 'sync', { cursor: { seq: 1, head: 12345 }, records: [good] }, 409, 'restored, deleted or swapped'],
    ['GET', 'nothing', undefined, 404, 'no such route'],
  ]) {
    const response = await dsh.fetch(method, path, body)
    expect([path, response.status, (await response.json()).error.message]).toEqual([
      path,
      status,
      expect.stringContaining(named),
    ])
  }
  expect(await dsh.records()).toEqual(before)
  expect((await dsh.api('GET', 'status')).conversationsOn).toBe(0)
})

test('search ranks, has no side effect, and answers an empty query with nothing', async () => {
  const before = await dsh.records()
  expect(await dsh.search(card, '猫')).toMatchObject([
    { id: expect.any(String), kind: 'memory', text: '晚舟的猫叫板凳', score: expect.any(Number) },
  ])
  expect(await dsh.api('GET', `search?card=${card}&q=cello&limit=`)).toHaveLength(1)
  for (const query of ['', '？！…', 'zzz '.repeat(2000)]) expect(await dsh.search(card, query)).toEqual([])
  expect(await dsh.records()).toEqual(before)
})

test('the update check asks only the repository named, and only tells', async () => {
  expect(await dsh.api('POST', 'update-check')).toMatchObject({ latest: null, newer: false })
  const asked = []
  const site = createServer((incoming, response) => {
    asked.push([incoming.method, incoming.url, incoming.headers.cookie])
    response.end('{"version":"0.10.0"}')
  })
  await once(site.listen(0, '127.0.0.1'), 'listening')
  await dsh.add({ kind: 'settings', repository: `http://127.0.0.1:${site.address().port}/us/keepsake.git` })
  await dsh.restart()
  expect(asked).toEqual([])
  expect(await dsh.api('POST', 'update-check')).toMatchObject({ latest: '0.10.0', newer: true })
  expect(asked).toEqual([['GET', '/us/keepsake/raw/main/package.json', undefined]])
  site.closeAllConnections()
  site.close()
})
