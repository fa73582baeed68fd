import * as v from 'valibot'
import manifest from '../../../package.json' with { type: 'json' }
import { causedBy } from '../../core/refusal.ts'

export const VERSION: string = manifest.version

const Manifest = v.object({ version: v.string() })

/** A GitHub repository in any of npm's spellings, or the address of a site that serves `raw/main/`. */
function manifestUrl(repository: string): string {
  const path = repository.replace(/^git\+/, '').replace(/(\.git)?\/*$/, '')
  const onGitHub = /^(?:github:|https:\/\/github\.com\/|git@github\.com:)?([\w.-]+\/[\w.-]+)$/.exec(path)
  return onGitHub
    ? `https://raw.githubusercontent.com/${onGitHub[1]}/main/package.json`
    : `${path}/raw/main/package.json`
}

/** It runs only when the user clicks. */
export async function checkForUpdate(
  configured: string,
): Promise<{ current: string; latest: string | null; newer: boolean }> {
  const repository = configured || (manifest as { repository?: string }).repository
  if (!repository) return { current: VERSION, latest: null, newer: false }
  try {
    const response = await fetch(manifestUrl(repository), { signal: AbortSignal.timeout(10_000) })
    if (!response.ok) throw new Error(`HTTP ${response.status}`)
    const latest = v.parse(Manifest, await response.json()).version
    const release = latest.replace(/[-+].*/, '')
    return { current: VERSION, latest, newer: release.localeCompare(VERSION, 'en', { numeric: true }) > 0 }
  } catch (error) {
    throw causedBy(error, 'unavailable', `读不到 ${repository} 的版本`, `The version at ${repository} can't be read`)
  }
}
