// What the model is told of the calendar: the clock, the time apart, and the agenda.
import type { Translate } from '../language.ts'
import { lunarDateOf, lunarName } from '../lunar.ts'
import { daysSince } from '../memory/acquaintance.ts'
import { type AgendaItem, occasionOf } from '../memory/agenda.ts'
import { distanceLabel, repeatLabel } from '../records/labels.ts'
import { DAY, HOUR, iso, localDay, localTime, type Moment } from '../time.ts'
import { bullet } from './items.ts'
import type { NoteWriter } from './note.ts'

type Clock = Moment & { t: Translate }

/** Until then, people who are still up speak of the day that is about to dawn as tomorrow. */
export const DAWN = '05:00'
const RAISED_AT_ONCE = 6
const ITEM_TOKENS = 120

export const withWeekday = (day: string, t: Translate): string =>
  `${day} ${new Date(day).toLocaleDateString(t('zh', 'en'), { weekday: 'long', timeZone: 'UTC' })}`

export function presentText({ t, now, zone }: Clock): string {
  const [today, time] = [localDay(now, zone), localTime(now, zone)]
  const [date, lunar] = [withWeekday(today, t), lunarDateOf(today)]
  const clock = t(`现在是 ${date} ${time}${lunar ? `（农历${lunarName(lunar)}）` : ''}。`, `It is ${date} ${time}.`)
  if (time >= DAWN) return clock
  return t(
    `${clock}已过午夜：对方若还没睡，说的「明天」是指天亮后的 ${today}。`,
    `${clock} It is past midnight: if they have not slept yet, "tomorrow" means the coming day, ${today}.`,
  )
}

/** Such as "3 hours ago". In Chinese it brings the space that goes before a number. */
export function agoText(then: number, { t, now, zone }: Clock): string {
  if (now - then < HOUR) return t('不到一小时前', 'less than an hour ago')
  const [hours, days] = [Math.floor((now - then) / HOUR), daysSince(iso(then), { now, zone })]
  return now - then < 2 * DAY
    ? t(` ${hours} 小时前`, `${hours} hour${hours === 1 ? '' : 's'} ago`)
    : t(` ${days} 天前`, `${days} days ago`)
}

function advice({ memory: { time, repeats }, stage }: AgendaItem, t: Translate): string {
  if (stage === 'now') return t('说好的时间到了，现在就提醒', 'the time has come: remind them now')
  if (stage === 'past')
    return repeats
      ? t('那天若没提，补上一句', 'if it went unmarked, say something belated')
      : t('还没听说结果的话，问问怎么样了', 'ask how it went, unless you have heard')
  if (time) return t('还没到提醒的时间，不用催', 'not yet time for the reminder')
  if (stage === 'near') return t('问问准备得怎么样，或有什么打算', 'ask about their plans, or how ready they feel')
  return repeats
    ? t('送上合适的祝福或心意', 'mark the day as befits it')
    : t('祝顺利，或照约定去做；若已结束就问问结果', "wish them luck or keep your word; if it's over, ask how it went")
}

export const agendaHeading = (t: Translate): string =>
  t('日程（找个自然的时机提一次，之后不再重复）：', 'Agenda (bring each up once, when it fits, and then leave it):')

export function addAgenda(note: NoteWriter, items: AgendaItem[], { t, now, zone }: Clock): void {
  const today = localDay(now, zone)
  for (const item of items.slice(0, RAISED_AT_ONCE)) {
    const { memory, day } = item
    const date = [withWeekday(day, t), memory.time].filter(Boolean).join(' ')
    const marks = [repeatLabel(memory, t), date, distanceLabel(day, today, t)]
    note.add(agendaHeading(t), memory, {
      most: ITEM_TOKENS,
      raised: occasionOf(item),
      wording: (_, __, text) => bullet(marks, `${text.trim()} → ${advice(item, t)}`),
    })
  }
}
