import { printQuality } from './recall-quality.ts'
import { printSpeed } from './recall-speed.ts'

const [folder] = process.argv.slice(2)
if (folder) printQuality(folder)
else console.log('For recall as well as speed, give the folder of the test sets: node bench/recall.ts <folder>')
printSpeed()
