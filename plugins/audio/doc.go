// Package audio adds tnx.sound, and mixes what it plays. It opens no device: whoever has
// one reads from the [Mixer].
//
// Nothing flows back from the Mixer, so a game runs the same with none. A one-shot is an
// output of its tick, and a loop is state that the Mixer follows:
//
//	play ─┬─ one-shot ─▶ the tick's requests ── publish, App.Once ──┬─▶ Mixer ─▶ Read
//	      └─ loop ─────▶ State("audio.loops") ─ publish, if newest ─┘
package audio
