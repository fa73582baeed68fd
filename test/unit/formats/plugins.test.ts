import { describe, expect, test } from 'vitest'
import { base64Of, idsOf, read, readFiles, readSample, recordsOf, refusalOf, sampleFolder, textsOf } from './support.ts'

describe('persona-memory', () => {
  test('shared settings and switched-on conversations come along', () => {
    const bundle = readSample('persona-memory/newest/store.json')
    expect(bundle.drafts.at(-1)).toEqual({ kind: 'settings', id: 'settings', fadeThreshold: 0.05, recallCount: 8 })
    expect(bundle.conversations).toEqual([
      { id: 'session-f0cbc0ee-7d55-46a0-a27b-b60017d6a826', card: bundle.drafts[0].id },
    ])
  })

  test('rows without a known card go to the active one, and junk is mended or listed', () => {
    const bundle = read({
      activeCardId: 'b',
      cards: [
        { id: 'a', name: '甲' },
        { id: 'b', name: '甲', traits: { teasing: '900', 脾气: 10 } },
      ],
      memories: [
        { id: 1, text: '半个\ud83d…', importance: '9', createdAt: 1e30, tags: 'x' },
        { id: 1, cardId: 'gone', text: '二' },
        null,
      ],
      stickers: [{ name: '矢量', dataUrl: `data:image/png;base64,${base64Of('<svg/>')}` }],
    })
    const card = recordsOf(bundle, 'card')[1].id
    expect(recordsOf(bundle, 'memory')).toMatchObject([
      { card, text: '半个…', importance: 5, tags: ['x'] },
      { card, text: '二' },
    ])
    expect(recordsOf(bundle, 'weight')).toMatchObject([
      { key: 'teasing', value: 100 },
      { key: null, title: '脾气' },
    ])
    expect(new Set(idsOf(bundle)).size).toBe(6)
    expect(bundle.skipped.map(({ what }) => what)).toEqual(['memories 3', '矢量'])
  })

  test("an export's bare data is taken too", () => {
    expect(textsOf(read({ cardId: 'a', memories: [{ text: '怕黑' }] }), 'memory')).toEqual(['怕黑'])
  })

  test('a text over the limit refuses the file', () => {
    expect(refusalOf(() => read({ cardId: 'a', memories: [{ text: 'x'.repeat(1_000_001) }] }))).toMatch(
      /text is over the limit/,
    )
  })
})

describe('feiyu', () => {
  const row = (fields) => JSON.stringify({ id: 'd_20260301_01', date: '2026-02-28', text: '开窑', ...fields })
  const archive = (created_at, more = {}) => ({
    'manifest.json': { generator: 'feiyu-memory', created_at, deleted_ids: ['d_20260301_02'] },
    'diary/2026-03.jsonl': row({}),
    ...more,
  })

  test('a torn line costs only itself, even when it ends inside a character', () => {
    const lines = [
      Buffer.from(`${row({})}\n`),
      Buffer.from('{"text":"窑').subarray(0, -1),
      Buffer.from(`\n${row({ id: 'd_20260301_02', text: '删了' })}`),
    ]
    const bundle = readFiles(archive(1_700_000_000_000, { 'diary/2026-03.jsonl': Buffer.concat(lines) }))
    expect(recordsOf(bundle, 'diary')).toMatchObject([
      { day: '2026-03-01', deleted: null },
      { text: '删了', deleted: expect.any(String) },
    ])
    expect(bundle.skipped).toEqual([{ what: 'diary/2026-03.jsonl:2', why: expect.stringContaining('torn') }])
  })

  test('times in seconds and lines that end in CR give the same diary', () => {
    const diary = (created_at, end) =>
      readFiles(archive(created_at, { 'diary/2026-03.jsonl': (row({ created_at }) + end).repeat(2) }))
    expect(diary(1_700_000_000, '\r')).toEqual(diary(1_700_000_000_000, '\n'))
  })

  test('two archives with the same ids share only the settings', () => {
    const other = idsOf(readFiles(archive(1_700_000_000_001)))
    expect(idsOf(readFiles(archive(1_700_000_000_000))).filter((id) => other.includes(id))).toEqual(['settings'])
  })

  test('what older versions wrote comes along', () => {
    const bundle = readFiles(
      archive(1_700_000_000_000, {
        'persona.md': '我是鱼。',
        'relationship.json': {
          traits: [{ key: '作息', value: '晚睡' }],
          grievances: [{ id: 'g', what: '被叫胖', resolved: true }],
        },
        'lexicon.json': { items: [{ term: '摸鱼' }] },
      }),
    )
    expect(recordsOf(bundle, 'card')[0].at).toBe('2023-11-14T22:13:20.000Z')
    expect(['entry', 'memory', 'library'].flatMap((kind) => textsOf(bundle, kind))).toEqual([
      '我是鱼。',
      '作息: 晚睡',
      '被叫胖 (since made up)',
      '摸鱼',
    ])
    expect(recordsOf(bundle, 'settings')[0].maskNames).toBe(true)
  })
})

describe('xingxi', () => {
  test('the older layout: a file for each topic and one diary', () => {
    const bundle = readFiles({
      '我是谁.md': '我叫阿汐，住在灯塔。',
      '我们的约定.md': '# 约定\n- 周日看海\n  带上伞',
      '日记.md': '# 日记\n## 2026-05\n- **05-01 周五**：起雾了\n- **05-01 夜里**：雾散了\n## 2026-06\n- **06-02**：晴',
      '备份/记忆卡.md': '## 一｜我是谁\n旧的',
      '我是谁.md.bak-1': '旧的',
    })
    expect(recordsOf(bundle, 'card')[0].name).toBe('阿汐')
    expect(recordsOf(bundle, 'memory')).toMatchObject([
      { text: '周日看海\n  带上伞', chapter: 'promises', type: 'promise' },
      { chapter: 'self' },
    ])
    expect(recordsOf(bundle, 'diary')).toMatchObject([
      { day: '2026-05-01', text: '起雾了\n\n夜里：雾散了' },
      { day: '2026-06-02', text: '晴' },
    ])
  })

  test('a root with several sessions gives a card for each, switched on where it was', () => {
    const bundle = readFiles({
      'xingxi/config.json': { 中心: '星', 绑定: { s3: 'D:\\档案\\别处' } },
      'xingxi/会话/s1/记忆卡.md':
        '## 一、我是谁\n我叫甲。\n## 三：对方是谁\n这一章讲什么：她。\n- 怕鹅\n## 三 - 对方是谁\n- 爱面',
      'xingxi/会话/s1/日记/2026-05-01.md': '（待写）',
      'xingxi/会话/s1/.拾星/料/2026-05-01.md': '草稿',
      'xingxi/会话/s2/原始对话/2026-05-01.txt':
        '[2026-05-01 00:10:00 USER]\n嗯\n\n── 之后 ──\n[2026-05-01 00:10:00 USER]\n嗯',
    })
    const cards = recordsOf(bundle, 'card')
    expect(cards.map((card) => card.name).sort()).toEqual(['星', '甲'])
    expect(bundle.conversations).toEqual([
      { id: 's1', card: cards[0].id },
      { id: 's2', card: cards[1].id },
    ])
    expect(textsOf(bundle, 'memory')).toEqual(['我叫甲。', '怕鹅', '爱面'])
    expect(textsOf(bundle, 'diary')).toEqual([])
    expect(recordsOf(bundle, 'message')).toMatchObject([
      { text: '嗯', at: '2026-04-30T16:10:00.000Z', order: 0 },
      { text: '嗯', order: 1 },
    ])
    expect(bundle.skipped.map(({ what }) => what)).toEqual(['日记/2026-05-01.md', '别处'])
  })

  test('a memory card alone is recognised by its chapters', () => {
    expect(textsOf(read('\ufeff## 五｜我们的约定\r\n- 看海'), 'memory')).toEqual(['看海'])
  })
})

describe('whale', () => {
  test('hand-edited entries, tombstones and the desk', () => {
    const bundle = readFiles({
      'memory/persona/core.md': '<!-- inject:begin -->\n<!-- inject:end -->',
      'memory/long/promises.md': [
        '## mem-20260101-001\n\n- salience：0.9\n\n浇水\n### 细节\n- note: 早上',
        '## 杂记\n不是条目',
        '## mem-20260101-001\n同号的另一条',
        '## mem-20260101-002\n- status: deleted\n\n（已删除）',
        '## mem-20260101-003\n- status: active\n\n有墓碑',
      ].join('\n'),
      'memory/tombstones.md': '| 日期 | id |\n|---|---|\n| 2026-01-02 | mem-20260101-003 | long/promises.md |',
      'memory/inbox.md': '- [2026-01-03] (qq) 清单：\n- 土\n\n- 盆 —— 来源：whale-memory\n- 手写的一条',
      'tasks/pending.md': '- [x] 2026-01-03 23:30 (qq) 买土\n- [ ] 换盆',
      'inbox_files/.view-1.png': 'x',
      'inbox_files/图/a.txt': 'x',
    })
    expect(bundle.missingCards).toHaveLength(1)
    expect(recordsOf(bundle, 'memory')).toMatchObject([
      { text: '浇水\n### 细节\n- note: 早上', type: 'promise', importance: 5, deleted: null },
      { text: '同号的另一条', deleted: null },
      { text: '有墓碑', deleted: expect.any(String) },
    ])
    expect(recordsOf(bundle, 'note')).toMatchObject([
      { type: 'inbox', text: '清单：\n- 土\n\n- 盆' },
      { type: 'inbox', text: '手写的一条' },
      { type: 'task', text: '买土', done: true, at: '2026-01-03T23:30:00.000Z' },
      { type: 'task', text: '换盆', done: false },
    ])
    expect(bundle.files.map((file) => file.path)).toEqual(['files/图/a.txt'])
  })

  test('the memory folder alone gives the same card', () => {
    expect(idsOf(readSample('whale/workspace'))).toEqual(
      expect.arrayContaining(idsOf(readSample('whale/workspace/memory'))),
    )
  })
})

describe('memory-graph', () => {
  test('a superseded card stays only behind a live successor, and unquoted values are read', () => {
    const cards = {
      a: 'status: superseded\nsuperseded_by: b',
      b: 'status: superseded',
      c: 'supersedes: [b]\nentities: [海, 潮]\ntags:\n  - ui',
      d: 'status: superseded\nsuperseded_by: purged',
      e: 'status: superseded\nsuperseded_by: f',
      f: 'status: retracted',
    }
    const files = Object.entries(cards).map(([id, fields]) => [
      `cards/2026-01/${id}.md`,
      `---\nid: ${id}\ntitle: ${id}\n${fields}\n---\n`,
    ])
    const bundle = readFiles({
      'vault.json': { schema: 'dsh-memory-graph/1' },
      'cards/2026-01/torn.md': '---\nid',
      ...Object.fromEntries(files),
    })
    const [a, b, c] = recordsOf(bundle)
    expect(
      recordsOf(bundle)
        .filter((memory) => memory.deleted)
        .map((memory) => memory.text),
    ).toEqual(['d', 'e', 'f'])
    expect([b, c]).toMatchObject([{ supersedes: [a.id] }, { supersedes: [b.id], entities: ['海', '潮'], tags: ['ui'] }])
    expect(bundle.skipped).toHaveLength(1)
  })
})

test('a newer version, a file that is not UTF-8 and a mix of sources are refused by name', () => {
  expect(refusalOf(() => readFiles({ 'vault.json': { schema: 'dsh-memory-graph/2' } }))).toMatch(/newer version/)
  expect(refusalOf(() => readFiles({ 'manifest.json': { generator: 'feiyu-memory', schema_version: 2 } }))).toMatch(
    /newer version/,
  )
  expect(refusalOf(() => read({ app: 'dsh-persona-memory', version: 2 }))).toMatch(/newer version/)
  expect(refusalOf(() => readFiles({ '记忆卡.md': Buffer.from('ced2cac7cbadced2cac7cbad', 'hex') }))).toMatch(
    /记忆卡.md is not UTF-8/,
  )
  expect(refusalOf(() => readFiles(sampleFolder('.')))).toMatch(/one at a time/)
})
