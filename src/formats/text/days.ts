import { asDay } from '../loose.ts'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const [YEAR, DATE] = [String.raw`(?<year>(?:19|20)\d\d)`, String.raw`(?<date>\d\d?)(?:st|nd|rd|th)?`]
const MONTH = String.raw`(?<month>${MONTHS.join('|')})[a-z]{0,6}\.?`
const WEEKDAY =
  /^[\s,，(（]*(?:(?:周|星期|礼拜)[一二三四五六日天]|(?:mon|tues|wednes|thurs|fri|satur|sun)day\b)[)）,，]?/i
/** 01/02/2024 is not among them: it is two different days. */
const SPELLINGS = [
  String.raw`${YEAR} ?年 ?(?<month>\d\d?) ?月 ?(?<date>\d\d?)(?: ?[日号])?`,
  String.raw`${YEAR}[-/._年](?<month>\d\d?)[-/._月](?<date>\d\d?)`,
  String.raw`${YEAR}(?<month>\d\d)(?<date>\d\d)`,
  `${MONTH} ${DATE},? ${YEAR}`,
  `${DATE} ${MONTH},? ${YEAR}`,
].map((spelling) => new RegExp(String.raw`(?<!\d)${spelling}(?!\d)`, 'i'))

const trimmed = (text: string): string =>
  text.replace(WEEKDAY, '').replace(/^[\s\-_–—·|,，.:：[\]【】]+|[\s\-_–—·|,，:：[【]+$/g, '')

/** The day in a file's name or a heading, and the words on either side of it other than a weekday. */
export function dayIn(label: string): { day: string; before: string; after: string } | undefined {
  const text = label.slice(0, 300).replace(/[０-９．－／]/g, (wide) => wide.normalize('NFKC'))
  for (const spelling of SPELLINGS) {
    const { groups: { year, month = '', date } = {}, index = 0, 0: found = '' } = spelling.exec(text) ?? {}
    const day = asDay(`${year}-${MONTHS.indexOf(month.toLowerCase()) + 1 || month}-${date}`)
    if (day) return { day, before: trimmed(text.slice(0, index)), after: trimmed(text.slice(index + found.length)) }
  }
  return undefined
}
