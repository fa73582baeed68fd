import { downloadZip } from 'client-zip'
import { LIMITS } from '../../../src/core/limits.ts'
import { isAccountFile } from '../../../src/core/records/chat-apps.ts'
import { Refusal } from '../../../src/core/refusal.ts'
import { t } from '../../data/index.ts'
import { pickFiles } from '../../ui/index.ts'
import { fromFile, type Source } from './actions.ts'

/** A plugin's data may lie in a workspace, beside far more that is nobody's memories. */
const LEFT_OUT = new Set(['node_modules', '.git', '.hg', '.svn', '.venv', 'venv', '__pycache__', '.cache', '__MACOSX'])

type Files = Map<string, File>

/** A chat export's folder holds its account's details or API keys too. */
const CHAT_EXPORT = /(?:^|\/)(?:conversations(?:-\d+)?\.json$|chat_sessions\/|characters\/)/

async function zip(name: string, picked: Files): Promise<Source> {
  const isExport = picked.keys().some((path) => CHAT_EXPORT.test(path))
  const files = new Map([...picked].filter(([path]) => !(isExport && isAccountFile(path))))
  const size = [...files.values()].reduce((sum, file) => sum + file.size, 0)
  // Our own zip, which some browsers unpack as it arrives, has no limit.
  const isOurs = files.has(`${name}/keepsake.json`)
  if (!isOurs && (size > LIMITS.unpackedSize || files.size > LIMITS.unpackedFiles)) {
    const megabytes = LIMITS.unpackedSize / 2 ** 20
    throw new Refusal(
      'too-large',
      `${name} 太大了，上限是 ${megabytes} MB、${LIMITS.unpackedFiles} 个文件。请只选放数据的那个文件夹`,
      `${name} is over the limit of ${megabytes} MB or ${LIMITS.unpackedFiles} files. Please pick just the folder with the data`,
    )
  }
  const packed = await downloadZip([...files].map(([name, input]) => ({ name, input }))).blob()
  return fromFile(new File([packed], name))
}

/** Opens the system's folder picker. Cancelling, or an empty folder, gives no source. */
export async function pickFolder(): Promise<Source[]> {
  const all = (await pickFiles({ webkitdirectory: true })).map((file) => [file.webkitRelativePath, file] as const)
  const wanted = all.filter(([path]) => !path.split('/').some((part) => LEFT_OUT.has(part)))
  const name = all[0]?.[0].split('/')[0]
  return name ? [await zip(name, new Map(wanted))] : []
}

async function collect(entry: FileSystemEntry, files: Files): Promise<void> {
  if (LEFT_OUT.has(entry.name) || files.size > LIMITS.unpackedFiles) return
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
    files.set(entry.fullPath.slice(1), file)
    return
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  // A reader hands out a hundred entries at a time.
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject))
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const child of batch) await collect(child, files)
  }
}

const isDatedText = ({ name }: File): boolean => /\d{4}.*\.(?:md|markdown|txt)$/i.test(name)

/** Each file is a source, but the pages of a diary are one together. */
export async function fromFiles(files: File[]): Promise<Source[]> {
  const pages = files.filter(isDatedText)
  if (pages.length < 2) return files.map(fromFile)
  const diary = await zip(
    t(`${pages.length} 个文件`, `${pages.length} files`),
    new Map(pages.map((page) => [page.name, page])),
  )
  return [...files.filter((file) => !isDatedText(file)).map(fromFile), diary]
}

/** All that was dropped together with a folder is one source. */
export async function fromDrop(dropped: File[], transfer?: DataTransfer | null): Promise<Source[]> {
  // A folder can only be opened through its entry.
  const entries = [...(transfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? [])
  const folder = entries.find((entry) => entry.isDirectory)
  if (!folder) return fromFiles(dropped)
  const files: Files = new Map()
  for (const entry of entries) await collect(entry, files)
  return [await zip(folder.name, files)]
}
