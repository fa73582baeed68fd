// A month in one conversation, judged by what the model was sent.
import { expect, onTestFinished, test } from 'vitest'
import { addDays } from '../../src/core/time.ts'
import { dayIn, goTo } from '../support/calendar.ts'
import { Dsh } from '../support/dsh.ts'
import { expectToExtend } from '../support/records.ts'
import { goQuiet, reflecting } from '../support/reflection.ts'

test('an interview, a correction, a move, a birthday and three weeks away', async () => {
  const dsh = await Dsh.start({ language: 'zh' })
  onTestFinished(() => dsh.stop())
  const first = dayIn(dsh, 1)
  const day = (number) => addDays(first, number - 1)
  const weekday = (number) => new Date(day(number)).toLocaleDateString('zh', { weekday: 'long', timeZone: 'UTC' })
  dsh.model.script.background = reflecting({
    我叫小满: { text: '对方叫小满', importance: 5 },
    住苏州: { text: '小满住在苏州' },
    花生过敏: { text: '小满对花生过敏', importance: 5 },
    要面试: { text: '小满要去云杉设计面试', type: 'promise', due: day(4) },
    记错了: { text: '小满在云杉设计的面试晚一天', type: 'promise', due: day(5), replaces: '云杉设计' },
    是我生日: { text: '小满的生日', importance: 5, due: day(31), repeats: 'yearly' },
    过了: { text: '小满通过了云杉设计的面试', type: 'moment', replaces: '云杉设计' },
    搬到杭州: { text: '小满搬到了杭州', replaces: '苏州' },
    陪我看海: { text: '说好一起看海的照片', type: 'promise', importance: 1, due: day(27) },
  })
  const card = await dsh.starter()
  const conversation = await dsh.open(card)
  let before
  /** Returns what was added beside the user's words. */
  async function say(text, reply = '嗯。') {
    const request = await dsh.say(conversation, text, reply)
    if (before) expectToExtend(request, before)
    before = request
    return request.fresh.replace(text, '').trim()
  }
  async function later(number, clock) {
    await goQuiet(dsh)
    await goTo(dsh, day(number), clock)
  }

  await goTo(dsh, day(1), '20:00')
  expect(await say('我叫小满，住苏州', '小满，好名字。')).toContain(`${day(1)} ${weekday(1)} 20:00`)
  expect(await say('对了我花生过敏', '记住了，花生拉黑。')).toBe('')
  await say(`${day(4).slice(5)}要面试 云杉设计 慌`, '慌说明在乎。')
  await say(`${day(31).slice(5)}是我生日哦`, '这个忘不了。')
  await say(`${day(27).slice(5)}陪我看海的照片吧`, '说定了。')

  await later(2, '00:40')
  expect(await say('睡不着')).toMatch(new RegExp(`4 小时前.*${day(4)}.*云杉设计面试`, 's'))
  expect(before.fresh).toContain(`「明天」是指天亮后的 ${day(2)}`)
  await say('啊我记错了 面试晚一天', '多一天准备，赚了。')

  await later(4, '09:00')
  const eve = await say('早')
  expect(eve).toMatch(new RegExp(`${day(5)}.*还有 1 天.*面试晚一天`))
  expect(eve).not.toMatch(/就是今天/)

  await later(5, '08:30')
  expect(await say('出门了', '稳住，回来讲给我听。')).toMatch(/就是今天.*面试晚一天.*祝顺利/)
  await later(5, '13:00')
  expect(await say('在吃饭')).not.toContain('祝顺利')

  await later(6, '19:00')
  expect(await say('下班了', '面试怎么样？')).toMatch(/已过去 1 天.*问问怎么样/)
  await say('过了！！', '我就说！')

  await later(8, '21:00')
  await dsh.say(await dsh.open(card), '搬到杭州了！', '新家怎么样？')
  await later(9, '21:00')
  const news = await say('回来啦')
  expect(news).toMatch(/不对了.*小满住在苏州.*别处得知.*小满搬到了杭州/s)
  expect(news).not.toContain('面试')

  await goQuiet(dsh)
  await dsh.restart()
  await later(30, '18:00')
  const back = await say('好久不见', '三个星期！')
  expect(back).toContain(`${day(30)} ${weekday(30)} 18:00`)
  expect(back).toContain('21 天前')
  expect(back).toMatch(/已过去 3 天.*看海的照片/)
  expect(back).toMatch(/还有 1 天.*小满的生日/)

  await later(31, '09:00')
  const birthday = await say('早呀', '生日快乐！')
  expect(birthday).toMatch(/就是今天.*小满的生日/)
  expect(birthday).not.toContain('看海')

  await dsh.command(conversation, '/compact')
  const { fresh } = await dsh.say(conversation, '晚上吃什么好')
  expect(fresh).toMatch(/最要紧的：.*对方叫小满.*小满对花生过敏.*小满搬到了杭州/s)
  expect(fresh).not.toMatch(/小满住在苏州|要去云杉设计面试/)
})
