import type { Translate } from '../../core/language.ts'

/** Text that renders as itself and holds no markup, with as few escapes as that takes, so that grep still finds it. */
export const inline = (text: string): string =>
  text
    .replace(/[\r\n]+/g, ' ')
    .replace(/[\\`*~|$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])[([:]|(?<=\[)\[/gu, '\\$&')
    .replace(/&(?=#?\w{1,32};)/g, '&amp;')
    .replaceAll('<', '&lt;')

/** Several lines of such text, with line breaks kept; each line after the first begins with `indent`. */
export const block = (text: string, indent = ''): string =>
  text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) =>
      inline(line.trim())
        .replace(/^(?:[#>+=-]|\[(?=[ xX]\])|:(?=-))/, '\\$&')
        .replace(/^(\d{1,9})([.)])(?= |$)/, '$1\\$2'),
    )
    .join(`  \n${indent}`)

/** How every page that we wrote begins. The key is in it, so a copy that the user made under another name is theirs. */
export const markOf = (page: string): string => `<!-- keepsake:${page} `

export const headerOf = (page: string, t: Translate): string =>
  `${markOf(page)}${t('这一页由念念生成，在这里的改动不会被读回，还会被覆盖。', 'Keepsake writes this page. Edits here are not read back and will be overwritten.')} -->\n\n`
