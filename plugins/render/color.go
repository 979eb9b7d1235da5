package render

import (
	"encoding/hex"
	"image/color"
	"strings"

	"github.com/tnxrun/tnx/framework/state"
)

// hexColor reads #rgb, #rgba, #rrggbb or #rrggbbaa.
func hexColor(text string) (color.NRGBA, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	if len(digits) <= 4 {
		var doubled strings.Builder
		for _, digit := range []byte(digits) {
			doubled.Write([]byte{digit, digit})
		}
		digits = doubled.String()
	}
	channels, err := hex.DecodeString(digits)
	if !marked || err != nil || len(channels) < 3 || len(channels) > 4 {
		return color.NRGBA{}, false
	}
	channels = append(channels, 0xff)
	return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}, true
}

// mix brings each channel within 0 to 1, so that a fade may overshoot.
func mix(channels [4]float64) color.NRGBA {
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
	return mix(channels), ok
}

// scriptColor also takes a table of r, g, b and perhaps a, by name or in order.
func scriptColor(v state.Value) (color.NRGBA, bool) {
	t := v.Table()
	if t == nil {
		return hexColor(v.Text())
	}
	channels, read := [4]float64{3: 1}, 0
	for i := range channels {
		for _, key := range []state.Value{state.Number(float64(i + 1)), state.String("rgba"[i : i+1]), state.String("RGBA"[i : i+1])} {
			if part := t.Get(key); part.Kind() == state.KindNumber {
				channels[i], read = part.Number(), read+1
			}
		}
	}
	return mix(channels), read == t.Size() && read >= 3
}
