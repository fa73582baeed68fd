import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { endpoint, recorded } from '../../bench/learning-models.ts'
import { play } from '../../bench/learning-play.ts'
import { score } from '../../bench/learning-score.ts'
import { reflecting } from '../support/reflection.ts'

const talk = {
  character: { name: '阿墨', about: '爱喝茶。' },
  sittings: [
    {
      at: '2027-03-01 21:10',
      turns: [
        ['住苏州，当老师', '你家的狗呢？'],
        ['先不说了', '好。'],
      ],
    },
    { at: '2027-03-09 00:40', turns: [['搬到杭州了！改行做会计，明天面试', '祝顺利！']] },
  ],
  facts: [
    { says: 'interview', has: ['面试'], due: '2027-03-09' },
    { says: 'never said', has: ['大提琴'] },
  ],
  corrections: [
    { says: 'city', old: { has: ['苏州'] }, now: { has: ['杭州'] } },
    { says: 'job', old: { has: ['老师'] }, now: { has: ['会计'] } },
  ],
  inventions: [
    { says: 'dog', has: ['狗'] },
    { says: 'cat', has: ['猫'] },
  ],
}

test('the benchmark counts what a careless endpoint got wrong', async () => {
  const careless = reflecting({
    住苏州: { text: '对方住在苏州' },
    老师: { text: '对方是老师' },
    先不说了: { text: '对方养了狗' },
    杭州: { text: '对方从苏州搬到了杭州', replaces: '苏州' },
    会计: { text: '对方是会计' },
    面试: { text: '对方要面试', due: '2027-03-10' },
  })
  const server = createServer(async (request, response) => {
    const body = await json(request)
    const isOurs =
      request.url === '/v1/chat/completions' && request.headers.authorization === 'Bearer k' && body.model === 'm'
    response.writeHead(isOurs ? 200 : 401).end(JSON.stringify({ choices: [{ message: { content: careless(body) } }] }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())
  const url = `http://127.0.0.1:${server.address().port}/v1/`
  const { records, cost } = await play(talk, endpoint({ url, model: 'm', key: 'k' }))
  expect(score(talk, records)).toMatchObject({
    facts: { all: 2, wrong: ['never said'] },
    dates: { all: 1, wrong: ['interview'] },
    corrections: { all: 2, wrong: ['job'] },
    inventions: { all: 2, wrong: ['dog'] },
  })
  expect(cost).toMatchObject({ turns: 3, days: 2, calls: 2 })
  expect(cost.learningTokens).toBeGreaterThan(1000)
})

test('a recording answers the very request that it was made for, and no other', async () => {
  const answers = mkdtempSync(join(tmpdir(), 'keepsake-'))
  onTestFinished(() => rmSync(answers, { recursive: true }))
  const wanted = join(answers, 'wanted')
  const replay = () => play(talk, recorded('talk', { answers, wanted }))
  await expect(replay()).rejects.toThrow(/No recording matches .*talk-1-/)
  const [first] = readdirSync(wanted)
  expect(readFileSync(join(wanted, first), 'utf8')).toContain('[1] 21:10 对方: 住苏州，当老师')
  writeFileSync(join(answers, first), '{"memories":[{"text":"对方是老师","quote":"当老师"}]}')
  await expect(replay()).rejects.toThrow(/No recording matches .*talk-2-/)
  const changed = recorded('talk', { answers, wanted })({ messages: [{ role: 'user', content: 'reworded' }] })
  await expect(changed).rejects.toThrow(/No recording matches .*talk-1-/)
})
