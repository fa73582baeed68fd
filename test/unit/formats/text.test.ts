import { describe, expect, test } from 'vitest'
import { CLOCKMAKER, idsOf, PICTURE, read, readFiles, recordsOf, refusalOf, textsOf } from './support.ts'

const skippedIn = ({ skipped }) => skipped.map(({ what }) => what)
const pagesOf = (bundle) => recordsOf(bundle, 'diary').map(({ day, title, text }) => [day, title, text])

describe('a list of facts', () => {
  const FACTS = ['用户对花生过敏', '1.5 倍速听播客', 'Has a cat named Tofu.']
  const each = (line, between = '\n') => FACTS.map(line).join(between)

  test.each([
    ['bullets', each((fact) => `- ${fact}`)],
    ['numbers', each((fact, n) => `${n + 1}、${fact}`)],
    ['dots from a word processor', `\ufeff${each((fact) => `•\t${fact} `, '\r\n')}`],
    ['bare lines', each((fact) => fact)],
    ['paragraphs under a title', `Saved memories:\n\n${each((fact) => fact, '\n\n')}`],
    ["ChatGPT's dates", each((fact, n) => `${n + 1}. [2025-03-0${n + 1}]. ${fact}`, '\n\n')],
    ["Claude's dates", each((fact, n) => `[${n ? 'unknown' : '2025-03-01'}] - ${fact}`)],
    ['a code block', `Here you go!\n\n\`\`\`text\n${each((fact) => fact)}\n\`\`\`\nThat is the complete set.`],
    ['a table', `| # | 内容 |\n|---|---|\n${each((fact, n) => `| ${n + 1} | ${fact} |`)}`],
    ['no-break spaces', each((fact) => `- ${fact}`).replaceAll(' ', '\xa0')],
    ['a repeat', each((fact) => `- ${fact}\n- ${fact}`)],
  ])('reads the same with %s', (_, text) => {
    const bundle = read(text, 'memories 2026-01-02.txt')
    expect(textsOf(bundle, 'memory')).toEqual(FACTS)
    expect(idsOf(bundle)).toEqual(idsOf(read(each((fact) => `* ${fact}`))))
  })

  test("an assistant's answer keeps its dates, and the labels that a fragment needs", () => {
    const bundle = read(
      [
        '好的！以下是我记得的关于你的事：',
        '### 一、基本信息',
        '- **名字**：小满',
        '- [2025-03-01] 你住在杭州',
        '### 不喜欢',
        '- 香菜',
        '- **家人**',
        '  - 妈妈是护士',
        '',
        '还想让我记住什么吗？',
      ].join('\n'),
    )
    expect(textsOf(bundle, 'memory')).toEqual(['名字：小满', '你住在杭州', '不喜欢：香菜', '不喜欢：家人：妈妈是护士'])
    expect(recordsOf(bundle)[1]).toMatchObject({ at: '2025-03-01T04:00:00.000Z', tags: ['基本信息'] })
    expect(skippedIn(bundle)).toEqual(['还想让我记住什么吗？'])
  })

  test.each([
    '<html>\n<p>one</p>\n<p>two</p>',
    'function f() {\n  return 1\n}',
    `${'很长的一段。'.repeat(200)}\n\n第二段。`,
    'id,name,age\n1,Lin,30\n2,Mo,31',
    Buffer.from([1, 2, 10, 3, 200, 10, 5]),
  ])('other text is no list %#', (text) => expect(refusalOf(() => read(text, 'file'))).toMatch(/not a format/))

  test('a text file in another encoding is refused as such', () => {
    const gbk = Buffer.from('2d20bba8c9fab9fdc3f40a2d20d1f8c3a80a', 'hex')
    expect(refusalOf(() => read(gbk, '记忆.txt'))).toMatch(/not UTF-8/)
  })
})

describe('dated Markdown', () => {
  const BODY = '下雨了。\n\n- 买伞\n- 2024-04-01'
  test.each([
    ['2024-03-05.md', BODY, ''],
    ['2024_03_05 (1).md', BODY, ''],
    ['20240305 雨天.txt', BODY, '雨天'],
    ['日记 2024年3月5日 星期二.md', BODY, ''],
    ['March 5th, 2024.md', `# 雨天\n${BODY}`, '雨天'],
    ['2024-03-05.md', `# 2024-03-05 周二\n\n${BODY}`, ''],
    ['post.md', `---\ntitle: "雨天"\ndate: 2024-03-05T23:30:00+08:00\n---\n${BODY}`, '雨天'],
    ['pasted', `**2024.3.5 雨**\n${BODY}`, '雨'],
  ])('%s is one entry', (name, text, title) => expect(pagesOf(read(text, name))).toEqual([['2024-03-05', title, BODY]]))

  test('a file with a heading for each day is split there', () => {
    const bundle = read('# 三月\n写给自己\n## 2024-03-05 雨天\n湿透了。\n\n---\n# 四月\n## 2024-04-01\n晴。', '日记.md')
    expect(pagesOf(bundle)).toEqual([
      ['2024-03-05', '雨天', '湿透了。'],
      ['2024-04-01', '', '晴。'],
    ])
    expect(skippedIn(bundle)).toEqual(['日记.md: 写给自己'])
  })

  test.each(['日记', 'vault'])('a folder called %s gives its dated files and names the rest', (root) => {
    const bundle = readFiles({
      [`${root}/2024-03-05.md`]: '---\ntags: [雨]\n---\n湿透了。',
      [`${root}/2024/03/06.md`]: '晴。',
      [`${root}/03-04-2024.md`]: '三月还是四月？',
      [`${root}/.obsidian/app.json`]: {},
      [`${root}/.trash/2024-01-01.md`]: '删掉的',
      [`${root}/photo.png`]: PICTURE,
    })
    expect(bundle.format).toBe('diary')
    expect(recordsOf(bundle)).toMatchObject([{ day: '2024-03-05', tags: ['雨'] }, { day: '2024-03-06' }])
    expect(skippedIn(bundle)).toEqual([`${root}/03-04-2024.md`, `${root}/photo.png`])
  })

  test('a date in a list is no diary', () => expect(read('我的生日\n1995-03-05\n住在杭州').format).toBe('facts'))

  test('a changelog beside a card is no diary', () => {
    expect(readFiles({ 'a.json': CLOCKMAKER, 'CHANGELOG.md': '## 2024-03-05\n- new' }).format).toBe('character-card')
  })
})

describe('a card as a model writes it', () => {
  const json = JSON.stringify(CLOCKMAKER, null, 2)
  test.each([
    `好的，这是你的角色卡：\n\n\`\`\`json\n${json}\n\`\`\`\n\n- 可以改 {{char}}\n- 也可以加设定`,
    `~~~\r\n${JSON.stringify(CLOCKMAKER)}\r\n~~~`,
    `json\n复制\n下载\n${json}\n希望你喜欢`,
    `\`\`\`json\n${json}\`\`\``,
  ])('is the same card %#', (text) => expect(read(text, 'card.md')).toEqual(read(CLOCKMAKER)))

  test('slips are repaired, and the preview says so', () => {
    const bundle = read('```json\n{\n "name": "阿岚", // 名字\n "first_mes": "你来了。\n{{user}}，坐。",\n}\n```')
    expect(recordsOf(bundle)).toMatchObject([{ name: '阿岚', greeting: '你来了。\n{{user}}，坐。' }])
    expect(skippedIn(bundle)).toEqual(['JSON'])
  })

  test.each([
    [`\`\`\`json\n${json.slice(0, 900)}`, /cut short/],
    [`\`\`\`json\n${json}\n\`\`\`\n或者：\n\`\`\`json\n${json}\n\`\`\``, /several things.*青禾, 青禾/],
  ])('refuses %#', (text, message) => expect(refusalOf(() => read(text))).toMatch(message))
})

test.each([' ', '\n', '-', '- a\n', '#', '[', '{\n', '"', '|', '2024-', '2024-03-05\n', '<!--', '\\"'])(
  'a long run of %j ends',
  (run) => {
    for (const name of ['list.txt', '2024-03-05.md']) {
      const started = performance.now()
      try {
        read(`- x\n${run.repeat(100_000)}x`, name)
      } catch (error) {
        expect(error).toHaveProperty('wording')
      }
      expect(performance.now() - started).toBeLessThan(5000)
    }
  },
)
