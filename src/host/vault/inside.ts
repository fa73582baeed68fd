import path from 'node:path'

const FULL_WIDTH = 0xfee0
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i

/** A name as Windows can hold it, with look-alikes for the marks that it forbids. */
const forWindows = (part: string): string =>
  part
    .replace(/[?*:"<>|]|\.$/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH))
    .replace(/\p{Cc}| $/gu, '_')
    .replace(DEVICE, '$&_')

/** Where a name leads within a folder, going by its text alone; undefined if it leads out. */
export function inside(folder: string, name: string, system = path): string | undefined {
  const plain = name.replaceAll('\0', '')
  const isWindows = system.sep === '\\' && !system.isAbsolute(plain)
  const parts = isWindows
    ? plain.split(/[\\/]/).map((part) => (/^\.\.?$/.test(part) ? part : forWindows(part)))
    : [plain]
  const found = system.resolve(folder, ...parts)
  return found.startsWith(folder + system.sep) ? found : undefined
}
