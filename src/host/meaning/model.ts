import fs from 'node:fs'
import { join } from 'node:path'

export interface ModelFile {
  name: string
  size: number
  sha256: string
}

interface Model {
  repository: string
  revision: string
  tokenizer: ModelFile
  weights: ModelFile
}

const PINNED: Model = {
  repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  tokenizer: {
    name: 'tokenizer.json',
    size: 9_081_518,
    sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
  },
  weights: {
    name: 'model.safetensors',
    size: 470_641_600,
    sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
  },
}

/** The tests pin a tiny model of the same design, so that they need no hub. */
export const MODEL: Model = process.env.KEEPSAKE_TEST_MODEL ? JSON.parse(process.env.KEEPSAKE_TEST_MODEL) : PINNED
export const FILES = [MODEL.tokenizer, MODEL.weights]
export const HUB = 'https://huggingface.co'

export const addressOf = (hub: string, { name }: ModelFile): string =>
  `${hub.replace(/\/+$/, '')}/${MODEL.repository}/resolve/${MODEL.revision}/${name}`

export const sizeAt = (path: string): number => fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0

/** A file gets its own name only once its hash has been checked. */
export const isIn = (folder: string, { name, size }: ModelFile): boolean => sizeAt(join(folder, name)) === size
