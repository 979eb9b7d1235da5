// Package vorbis decodes Ogg Vorbis I files, which may come from a hostile mod.
//
// A file is taken apart whole before any of it is decoded:
//
//	pages → links → packets → three headers, then one block of audio in each packet
//	block: floor × uncoupled residue → inverse MDCT → overlap with the block before
//
// The first bits of a packet give the size of its block, so the exact length of the sound is known,
// and can be refused, at the cost of reading the file once. After that the work for each sample is
// bounded, as is the room that the codebooks take.
//
// A file is a chain of links, which play in turn, and a link is the streams that play together. Of
// each link the first Vorbis stream is decoded. The others are an index, video, or other languages.
//
// Samples may differ by a step between processors, so nothing in a simulation should depend on them.
package vorbis
