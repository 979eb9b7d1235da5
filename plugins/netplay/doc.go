// Package netplay plays a game over a network, with rollback. Every peer simulates, and only input travels.
//
// The host never predicts. It runs each tick with the input that has arrived, and that confirms the tick.
// A joiner starts from a snapshot, and runs far enough ahead for its input to reach the host in time. It
// predicts that the others hold their input, and redoes the ticks in which they did not.
//
//	joiner ── entries: its input and commands, each for a tick ───────────▶ host
//	       ◀─ frames: what each tick really had, and a sum of its hashes ──
//
// Both travel in datagrams, and are repeated until they are acknowledged. What outgrows a datagram goes
// once on the link's stream, as do joining, snapshots and reports.
//
// A [Session] is a state machine with no goroutine. It knows the world through [Config], and the network
// through [Link], which package quicnet provides.
package netplay
