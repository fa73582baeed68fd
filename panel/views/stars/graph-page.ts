// The script of graph.html.
import { h, render } from 'preact'
import type { GraphData } from '../../../src/core/graph/file.ts'
import base from '../../ui/base.css?inline'
import { SavedSky } from './saved-sky.tsx'
import css from './stage.module.css?inline'

const data: GraphData = JSON.parse(document.getElementById('data')?.textContent ?? '')
document.title = data.name
document.head.append(Object.assign(document.createElement('style'), { textContent: base + css }))
document.body.className = 'keepsake'
document.body.replaceChildren()
render(h(SavedSky, data), document.body)
