package render

import (
	"image/color"
	"strings"

	"github.com/tnxrun/tnx/framework/state"
)

// hexColor reads #rgb, #rgba, #rrggbb or #rrggbbaa.
func hexColor(text string) (color.NRGBA, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if n := len(digits); !marked || n != 3 && n != 4 && n != 6 && n != 8 {
		return color.NRGBA{}, false
	}
	var packed uint32
	for i := range len(digits) {
		digit, ok := hexDigit(digits[i])
		if !ok {
			return color.NRGBA{}, false
		}
		packed = packed<<4 | digit
		if len(digits) <= 4 {
			packed = packed<<4 | digit
		}
	}
	if len(digits)%3 == 0 {
		packed = packed<<8 | 0xff
	}
	return color.NRGBA{uint8(packed >> 24), uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}, true
}

func hexDigit(c byte) (uint32, bool) {
	if '0' <= c && c <= '9' {
		return uint32(c - '0'), true
	}
	lower := c | 0x20
	return uint32(lower - 'a' + 10), 'a' <= lower && lower <= 'f'
}

// packColor clamps each channel to 0 to 1, so that a fade may overshoot.
func packColor(channels [4]float64) color.NRGBA {
	var bytes [4]uint8
	for i, v := range channels {
		if v > 0 {
			bytes[i] = uint8(min(v, 1)*0xff + 0.5)
		}
	}
	return color.NRGBA{bytes[0], bytes[1], bytes[2], bytes[3]}
}

func tomlColor(v any) (color.NRGBA, bool) {
	if text, ok := v.(string); ok {
		return hexColor(text)
	}
	list, _ := v.([]any)
	channels, ok := [4]float64{3: 1}, len(list) == 3
	for i := 0; i < len(list) && ok; i++ {
		channels[i], ok = list[i].(float64)
		ok = ok && channels[i] >= 0 && channels[i] <= 1
	}
	return packColor(channels), ok
}

// channelKeys has each key that a table may give a channel, in cycles of r, g, b and a.
var channelKeys = [...]state.Value{
	state.Number(1), state.Number(2), state.Number(3), state.Number(4),
	state.String("r"), state.String("g"), state.String("b"), state.String("a"),
	state.String("R"), state.String("G"), state.String("B"), state.String("A"),
}

// scriptColor also takes a table of r, g, b and perhaps a, by name or in order.
func scriptColor(v state.Value) (color.NRGBA, bool) {
	t := v.Table()
	if t == nil {
		return hexColor(v.Text())
	}
	channels, read, size := [4]float64{3: 1}, 0, t.Size()
	for i := 0; i < len(channelKeys) && read < size; i++ {
		if part := t.Get(channelKeys[i]); part.Kind() == state.KindNumber {
			channels[i%4], read = part.Number(), read+1
		}
	}
	return packColor(channels), read == size && read >= 3
}
