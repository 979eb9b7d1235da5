// Package modzip reads and writes mods as zip archives.
//
// Both directions hold an archive to one set of rules, so that whatever is packed
// can be opened, and means on every system what its unpacked folder would. Nothing
// is ever extracted to disk. Errors are diagnostics.
//
// Tools disagree on how to write names, and on what to put around a mod, so reading takes steps:
//
//	decodeNames  every name becomes UTF-8, with forward slashes and composed accents
//	cleanPath    a path that could escape refuses the archive
//	isIgnored    hidden files, and those of file managers, are dropped
//	unwrap       so is all that is outside the folder with mod.toml
//	admit        what is left must pass the rules
package modzip
