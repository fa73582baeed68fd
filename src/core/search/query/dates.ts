import { DAY, type Moment, zoneOffset } from '../../time.ts'

/** Days on the user's calendar, counted from 1970, `to` not included. */
export type Span = [from: number, to: number]

export interface DateMention {
  text: string
  /** The likeliest first: a date without a year may be of any recent year. */
  spans: Span[]
  /** Counted from today, so that the same words in an old record mean another day. */
  relative: boolean
  /** Over before today. */
  past: boolean
}

const YEARS_BACK = 12
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const WEEKDAYS = 'mon tue wed thu fri sat sun'.split(' ')
const COUNTS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ')
/** From March on, three months each. */
const SEASONS = [/spring|春/, /summer|夏/, /autumn|fall|秋/, /winter|冬/]
/** How many days, weeks, months or years from now. */
const SHIFTS: Record<string, number> = {
  ...{ 大前: -3, 前: -2, 昨: -1, 去: -1, 今: 0, 明: 1, 后: 2, 上上: -2, 上: -1, 这: 0, 本: 0, 下: 1, 下下: 2 },
  ...{ last: -1, this: 0, next: 1, yesterday: -1, today: 0, tonight: 0, tomorrow: 1 },
}

const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?'
const SEASON = '(spring|summer|autumn|fall|winter)'
const NTH = '(\\d\\d?)(?:st|nd|rd|th)?\\b'
const YEAR = '((?:19|20)\\d\\d)'
const NUMBER = '(\\d{1,3}|[一二两三四五六七八九十]{1,3})'
const MONTH_ZH = '(?<!\\d)(1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月份?'
const YEAR_ZH = `(?:(${YEAR.slice(1, -1)}|[前去今明]) ?年的? ?)`

function numberOf(text: string): number {
  if (/^\d/.test(text)) return Number(text)
  if (/^[a-z]/.test(text)) return text.startsWith('a') ? 1 : COUNTS.indexOf(text)
  const digit = (char = ''): number => (char ? '一二三四五六七八九'.indexOf(char.replace('两', '二')) + 1 : 0)
  const [tens, ones] = text.split('十')
  return ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones)
}

const monthOf = (name: string): number => MONTHS.indexOf(name.slice(0, 3)) + 1
const seasonOf = (name: string): number => 3 + 3 * SEASONS.findIndex((season) => season.test(name))
const shiftOf = (word = ''): number => SHIFTS[word] ?? 0
const dayOf = (year: number, month: number, day = 1): number => Date.UTC(year, month - 1, day) / DAY
const days = (from: number, count = 1): Span[] => [[from, from + count]]

class Calendar {
  readonly today: number
  readonly #monday: number
  readonly #year: number
  readonly #month: number

  constructor({ now, zone }: Moment) {
    const local = new Date(now + zoneOffset(now, zone))
    this.today = Math.floor(local.getTime() / DAY)
    this.#monday = this.today - ((local.getUTCDay() + 6) % 7)
    this.#year = local.getUTCFullYear()
    this.#month = local.getUTCMonth() + 1
  }

  /** A whole day, week, month or year, `shift` of them from the present one. */
  unit(unit: string, shift: number): Span[] {
    if (/day|天/.test(unit)) return days(this.today + shift)
    if (/weekend/.test(unit)) return days(this.#monday + shift * 7 + 5, 2)
    if (/week|周|星期|礼拜/.test(unit)) return days(this.#monday + shift * 7, 7)
    if (/month|月/.test(unit)) return this.months(String(this.#year), this.#month + shift)
    return this.months(String(this.#year + shift), 1, 12)
  }

  /** Without a shift, the latest such day. */
  weekday(weekday: number, shift?: number): Span[] {
    const day = this.#monday + weekday
    return days(day + 7 * (shift ?? (day > this.today ? -1 : 0)))
  }

  dayOfMonth(shift: number, day: number): Span[] {
    return days(dayOf(this.#year, this.#month + shift, day))
  }

  date(year: string | undefined, month: number, day: number): Span[] {
    const spans = this.#inYears(year, (y) => [dayOf(y, month, day), dayOf(y, month, day + 1)])
    // The calendar rolls an impossible date over into another month.
    return spans.filter(([from]) => new Date(from * DAY).getUTCMonth() + 1 === month)
  }

  months(year: string | undefined, month: number, count = 1): Span[] {
    return this.#inYears(year, (y) => [dayOf(y, month), dayOf(y, month + count)])
  }

  /** "Last May" is the latest May that is over. */
  shiftedMonths(shift: string, month: number, count = 1): Span[] {
    if (shift !== 'last')
      return this.months(String(this.#year + (month > this.#month ? 0 : shiftOf(shift))), month, count)
    return this.months(undefined, month, count)
      .filter(([, to]) => to <= this.today)
      .slice(0, 1)
  }

  #inYears(year: string | undefined, spanIn: (year: number) => Span): Span[] {
    if (year) return [spanIn(Number(year) || this.#year + shiftOf(year))]
    const spans = Array.from({ length: YEARS_BACK }, (_, back) => spanIn(this.#year - back))
    return [...spans.filter(([from]) => from <= this.today), ...spans.filter(([from]) => from > this.today)]
  }
}

type Rule = [pattern: string, read: (calendar: Calendar, ...groups: string[]) => Span[]]

/** In each list the longer forms come first, and what one rule has read the next does not see. */
const ABSOLUTE: Rule[] = [
  [`\\b${YEAR}[-/.](\\d\\d?)[-/.](\\d\\d?)(?!\\d)`, (c, y, m, d) => c.date(y, Number(m), Number(d))],
  [`\\b${YEAR}[-/](0[1-9]|1[0-2])\\b`, (c, y, m) => c.months(y, Number(m))],
  [`${YEAR_ZH}?${NUMBER} ?月 ?${NUMBER} ?[日号]`, (c, y, m, d) => c.date(y, numberOf(m), numberOf(d))],
  [`${YEAR_ZH}?${MONTH_ZH}(?! ?\\d+ ?[日号])`, (c, y, m) => c.months(y, numberOf(m))],
  [`${YEAR_ZH}([春夏秋冬])[天季]`, (c, y, season) => c.months(y, seasonOf(season), 3)],
  [`\\b${NTH} (?:of )?${MONTH}(?:,? ?${YEAR})?`, (c, d, m, y) => c.date(y, monthOf(m), Number(d))],
  [`\\b${MONTH} (?:the )?${NTH}(?:,? ?${YEAR})?`, (c, m, d, y) => c.date(y, monthOf(m), Number(d))],
  [`\\b${MONTH},? (?:of )?${YEAR}`, (c, m, y) => c.months(y, monthOf(m))],
  [`\\b${SEASON} (?:of )?${YEAR}`, (c, s, y) => c.months(y, seasonOf(s), 3)],
  [`\\b(?:in|during|of|since|early|late|mid)[ -]${MONTH}`, (c, m) => c.months(undefined, monthOf(m))],
  [`\\b(?:in|during|of) ${YEAR}\\b|${YEAR} ?年`, (c, y, zh) => c.months(y ?? zh, 1, 12)],
]

const RELATIVE: Rule[] = [
  [`(上上?|这|本|下)个?月 ?${NUMBER} ?[日号]`, (c, shift, d) => c.dayOfMonth(shiftOf(shift), numberOf(d))],
  [
    '(上上?|这|本|下下?)?个?(?<![每一两])(?:周|星期|礼拜)(一(?![次直共些起])|[二三四五六日天末])',
    (c, shift, day) => {
      if (day === '末') return shift ? c.unit('weekend', shiftOf(shift)) : []
      return c.weekday(Math.min('一二三四五六日天'.indexOf(day), 6), SHIFTS[shift])
    },
  ],
  [`${NUMBER} ?个?(天|周|星期|礼拜|月|年)[以之]?前`, (c, count, unit) => c.unit(unit, -numberOf(count))],
  [`(?:最近|过去|这|前)${NUMBER} ?天`, (c, count) => days(c.today - numberOf(count), numberOf(count) + 1)],
  ['[前这]几天|\\b(?:the other day|a few days ago|(?:past|last) few days)', (c) => days(c.today - 7, 8)],
  ['(上上?|这|本|下下?)个?(周|星期|礼拜|月)', (c, shift, unit) => c.unit(unit, shiftOf(shift))],
  ['(?<![以之目提然最])(大前|前|昨|今|明|后)(?:天|日|晚|早)', (c, shift) => c.unit('day', shiftOf(shift))],
  ['(?<![以之目提过])([前去今明])年', (c, shift) => c.unit('year', shiftOf(shift))],
  ['\\bday before yesterday', (c) => c.unit('day', -2)],
  ['\\b(yesterday|today|tonight|tomorrow)\\b', (c, word) => c.unit('day', shiftOf(word))],
  ['\\b(last|this) (?:night|morning|afternoon|evening)\\b', (c, shift) => c.unit('day', shiftOf(shift))],
  [`\\b(\\d{1,3}|an?|${COUNTS.join('|')}) (day|week|month|year)s? ago`, (c, n, unit) => c.unit(unit, -numberOf(n))],
  ['(?<!the )\\b(last|this|next) (weekend|week|month|year)\\b', (c, shift, unit) => c.unit(unit, shiftOf(shift))],
  [`\\b(last|this|next) ${MONTH}`, (c, shift, m) => c.shiftedMonths(shift, monthOf(m))],
  [`\\b(last|this) ${SEASON}\\b`, (c, shift, s) => c.shiftedMonths(shift, seasonOf(s), 3)],
  [
    '\\b(?:(last|this|next) )?(mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|ur)?day\\b',
    (c, shift, name) => {
      const weekday = WEEKDAYS.indexOf(name)
      if (shift !== 'last') return c.weekday(weekday, SHIFTS[shift])
      // People disagree on whether it is the latest one or last week's.
      const latest = c.weekday(weekday).filter(([day]) => day < c.today)
      return [...latest, ...c.weekday(weekday, -1)]
    },
  ],
]

const RULES = [...ABSOLUTE, ...RELATIVE].map(([pattern, read], i) => ({
  pattern: new RegExp(pattern, 'g'),
  read,
  relative: i >= ABSOLUTE.length,
}))
/** Spares most messages the rules. */
const MAY_HOLD_DATE = new RegExp(`[\\d天日晚早周期拜月年]|day|night|tomorrow|ago|last|this|next|\\b${MONTH}`)

/** The dates in folded text, and the text with gaps in their place. */
export function findDates(text: string, moment: Moment): { dates: DateMention[]; rest: string } {
  const dates: DateMention[] = []
  if (!MAY_HOLD_DATE.test(text)) return { dates, rest: text }
  const calendar = new Calendar(moment)
  let rest = text
  for (const { pattern, read, relative } of RULES) {
    rest = rest.replace(pattern, (match, ...groups: string[]) => {
      const spans = read(calendar, ...groups)
      if (spans.length === 0) return match
      if (dates.some((date) => date.text === match)) return '，'
      dates.push({ text: match, spans, relative, past: spans.some(([, to]) => to <= calendar.today) })
      return '，'
    })
  }
  return { dates, rest }
}
