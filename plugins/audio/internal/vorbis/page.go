package vorbis

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	capture    = "OggS"
	pageHeader = 27 // Bytes before the segment table.
	checksumAt = 22

	continuesPacket = 1
	beginsStream    = 2
	endsStream      = 4
)

var errCutShort = errors.New("it is cut short")

// A page is the unit of an Ogg file: a run of segments from one of its streams.
type page struct {
	flags            byte
	granule          int64
	serial, sequence uint32
	lacing, body     []byte
}

func (p *page) size() int { return pageHeader + len(p.lacing) + len(p.body) }

func readPage(file []byte, at int) (page, error) {
	data := file[at:]
	if !bytes.HasPrefix([]byte(capture), data[:min(len(data), len(capture))]) {
		if at == 0 {
			return page{}, errors.New("it is not an Ogg file")
		}
		return page{}, fmt.Errorf("it is damaged: no page starts at byte %d", at)
	}
	if len(data) < pageHeader {
		return page{}, errCutShort
	}
	body := pageHeader + int(data[pageHeader-1])
	if len(data) < body {
		return page{}, errCutShort
	}
	end := body
	for _, n := range data[pageHeader:body] {
		end += int(n)
	}
	if len(data) < end {
		return page{}, errCutShort
	}
	if checksum(data[:end]) != binary.LittleEndian.Uint32(data[checksumAt:]) {
		return page{}, fmt.Errorf("it is damaged: the page at byte %d fails its checksum", at)
	}
	if data[4] != 0 {
		return page{}, fmt.Errorf("it is Ogg version %d, not 0", data[4])
	}
	return page{
		flags:    data[5],
		granule:  int64(binary.LittleEndian.Uint64(data[6:])),
		serial:   binary.LittleEndian.Uint32(data[14:]),
		sequence: binary.LittleEndian.Uint32(data[18:]),
		lacing:   data[pageHeader:body],
		body:     data[body:end],
	}, nil
}

// Ogg shifts its CRC the other way from hash/crc32.
var checksumTable = func() (table [256]uint32) {
	for i := range table {
		c := uint32(i) << 24
		for range 8 {
			c = c<<1 ^ c>>31*0x04c11db7
		}
		table[i] = c
	}
	return table
}()

// checksum takes a whole page, and counts the field that holds the result as zero.
func checksum(page []byte) uint32 {
	var c uint32
	for _, part := range [][]byte{page[:checksumAt], {0, 0, 0, 0}, page[checksumAt+4:]} {
		for _, b := range part {
			c = c<<8 ^ checksumTable[byte(c>>24)^b]
		}
	}
	return c
}
