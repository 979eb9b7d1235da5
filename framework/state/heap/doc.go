// Package heap holds the one table type that scripts and state share, and the values
// that go in it. It is exported only so that package scripting can import it. It is not
// for outside use, and may change in any release.
//
// A [Table] has up to four parts, and most have only the first two:
//
//	list    keys 1 to n, in a slice. A long list of numbers takes 8 bytes an item.
//	slots   the values of keys that are names. Which names, and in what order, is a
//	        [Shape] that like tables share, so that a lookup which has met the shape
//	        before is a compare and a load.
//	far     whole numbers beyond the end of the list, in a hash table
//	other   all other keys, in a hash table
//
// A table is free, frozen, or kept by a [Journal], and so is a [Cell] or a [Function]. A kept
// object that is older than the journal's last mark logs the old value of a key before its first
// write. That log is its history, and what [Journal.Digest] hashes. One that nothing writes costs
// nothing. A free object is kept from when state first refers to it: see [Journal.Adopt].
//
// There are two orders of iteration. [Table.Next] follows the list and then insertion,
// and [Table.NextSorted] depends only on the content. Which part holds a key never
// shows in the second, so a kept table behaves the same after a rollback or a load. The first
// is as safe in a table whose [Style] is ordered.
//
// What loading made has an [Origin], and is constant until it is written.
package heap
