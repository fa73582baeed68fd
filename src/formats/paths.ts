import { Refusal } from '../core/refusal.ts'

/** What operating systems and tools leave in a folder. */
const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.git\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i

const DEEPEST = 100

export const isClutter = (path: string): boolean => CLUTTER.test(path)

/** With forward slashes and composed characters. Refuses a path that leads outside its folder. */
export function cleanPath(path: string, source: string): string {
  const parts = path.normalize('NFC').split(/[\\/]/)
  if (parts.includes('..') || /^(?:[\\/]|[a-z]:[\\/])|\0/i.test(path)) {
    throw new Refusal(
      'invalid',
      `${source} 里有指向它外面的路径：${path}`,
      `${source} names a path outside itself: ${path}`,
    )
  }
  if (parts.length > DEEPEST) {
    throw new Refusal(
      'too-large',
      `${source} 里的文件夹超过了 ${DEEPEST} 层`,
      `${source} has folders more than ${DEEPEST} levels deep`,
    )
  }
  return parts.filter((part) => part && part !== '.').join('/')
}

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? ''

/** A file's name as a title: without folder, extension or a download's "(1)". */
export const titleOf = (path: string): string =>
  baseName(path)
    .slice(0, 255)
    .replace(/\.\w{1,8}$/, '')
    .replace(/[(（]\d+[)）]$/, '')
    .trim()
