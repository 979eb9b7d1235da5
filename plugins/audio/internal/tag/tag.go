// Package tag finds the metadata that taggers put around a sound file, whatever its format:
// ID3v2 in front, and ID3v1, APE, Lyrics3 or ID3v2 behind. Files that were joined end to end have
// them in the middle too.
package tag

import (
	"bytes"
	"encoding/binary"
	"strconv"
)

const (
	id3v1Size    = 128
	enhancedSize = 227 // Of "TAG+", which goes before an ID3v1 tag.
	id3v2Edge    = 10  // The size of a header or footer.
	apeEdge      = 32

	id3v2Newest    = 4 // A version, which tells a tag from a WAV chunk named "ID3 ".
	id3v2HasFooter = 0x10
	apeHasHeader   = 1 << 31
	apeIsHeader    = 1 << 29
)

// Skip returns the offset of the first byte, from at on, that is in no tag and is not a zero of
// padding. A tag that is cut short takes the rest of the file.
func Skip(file []byte, at int) int {
	for at < len(file) {
		size := leading(file[at:])
		if size == 0 {
			break
		}
		at += int(min(size, int64(len(file)-at)))
	}
	return at
}

// leading returns the size of the tag or padding that data starts with.
func leading(data []byte) int64 {
	switch {
	case starts(data, "ID3") && len(data) >= id3v2Edge && data[3] <= id3v2Newest:
		return id3v2Size(data)
	case starts(data, "APETAGEX") && len(data) >= apeEdge:
		if size, flags := apeFields(data); flags&apeIsHeader != 0 {
			return apeEdge + size
		}
		return apeEdge
	case starts(data, "TAG+") && len(data) > enhancedSize && starts(data[enhancedSize:], "TAG"):
		return enhancedSize
	case starts(data, "TAG"):
		return id3v1Size
	}
	return int64(len(data) - len(bytes.TrimLeft(data, "\x00")))
}

// Trailer returns the offset at which the tags at the end of a file start, or else its length.
// Some of them can be recognised only from behind.
func Trailer(file []byte) int {
	for {
		size := trailing(file)
		if size <= 0 || size > int64(len(file)) {
			return len(file)
		}
		file = file[:int64(len(file))-size]
	}
}

// trailing returns the size of the tag that data ends with.
func trailing(data []byte) int64 {
	const lyricsEnd, lyricsDigits = "LYRICS200", 6
	last := func(n int) []byte {
		if n > len(data) {
			return nil
		}
		return data[len(data)-n:]
	}
	switch lyrics := last(lyricsDigits + len(lyricsEnd)); {
	case starts(last(apeEdge), "APETAGEX"):
		size, flags := apeFields(last(apeEdge))
		if flags&apeHasHeader != 0 {
			size += apeEdge
		}
		return size
	case starts(last(id3v2Edge), "3DI"):
		return id3v2Size(last(id3v2Edge))
	case bytes.HasSuffix(lyrics, []byte(lyricsEnd)):
		if size, err := strconv.Atoi(string(lyrics[:lyricsDigits])); err == nil {
			return int64(size + len(lyrics))
		}
	case starts(last(id3v1Size), "TAG"):
		if starts(last(enhancedSize+id3v1Size), "TAG+") {
			return enhancedSize + id3v1Size
		}
		return id3v1Size
	}
	return 0
}

func starts(data []byte, magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }

// id3v2Size returns the size of a whole tag, given its header or footer.
func id3v2Size(edge []byte) int64 {
	var size int64
	for _, b := range edge[6:id3v2Edge] {
		size = size<<7 | int64(b&0x7F)
	}
	if edge[3] >= 4 && edge[5]&id3v2HasFooter != 0 {
		size += id3v2Edge
	}
	return id3v2Edge + size
}

// apeFields reads a header or footer. The size counts the footer, and not the header.
func apeFields(edge []byte) (size int64, flags uint32) {
	return int64(binary.LittleEndian.Uint32(edge[12:])), binary.LittleEndian.Uint32(edge[20:])
}
