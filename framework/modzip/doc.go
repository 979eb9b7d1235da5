// Package modzip reads and writes mods as zip archives.
//
// Both directions hold an archive to one set of rules, so that whatever is packed
// can be opened, and means on every system what its unpacked folder would. Nothing
// is ever extracted to disk. Errors are diagnostics.
package modzip
