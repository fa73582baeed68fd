import { readArchive } from './archive.ts'
import type { Bundle, FormatContext } from './bundle.ts'
import { foreign } from './bytes.ts'
import { looksLikeJson, parseJson } from './json.ts'
import { asObject } from './loose.ts'
import { isZip, unzip } from './zip.ts'

/** Reads one file, whose content decides its format. Throws a `Refusal` that names what is wrong with it. */
export function readBundle(bytes: Uint8Array, name: string, context: FormatContext): Bundle {
  if (isZip(bytes)) return readFolder(unzip(bytes, name), name, context)
  const json = asObject(looksLikeJson(bytes) && parseJson(bytes, name))
  if (json.format === 'keepsake') return readArchive(json, name)
  throw foreign(name)
}

/** Reads a folder, given as its files by relative path. */
export function readFolder(files: Map<string, Uint8Array>, name: string, context: FormatContext): Bundle {
  const [only] = files
  if (!only || files.size > 1) throw foreign(name)
  return readBundle(only[1], only[0], context)
}
