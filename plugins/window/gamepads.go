package window

import (
	"fmt"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/rs/zerolog"
)

// usableGamepads returns those that have a standard layout. One that has none is given a guess at its
// first button press, and not before, since some mice and keyboards are listed as gamepads too.
func usableGamepads(log *zerolog.Logger) (pads []gamepad) {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) && len(inpututil.AppendJustPressedGamepadButtons(id, nil)) > 0 {
			axes := make([]float64, ebiten.GamepadAxisCount(id))
			for i := range axes {
				axes[i] = ebiten.GamepadAxisValue(id, i)
			}
			name := ebiten.GamepadName(id)
			_, err := ebiten.UpdateStandardGamepadLayoutMappings(guessLayout(ebiten.GamepadSDLID(id), axes))
			log.Warn().Err(err).Str("gamepad", name).Msg("this gamepad's layout is not known, so its buttons are taken in order")
		}
		if ebiten.IsStandardGamepadLayoutAvailable(id) {
			pads = append(pads, gamepad{id, ebiten.GamepadSDLID(id)})
		}
	}
	return pads
}

// guessLayout returns a line in the format of SDL's database, given where a gamepad's axes are now.
// Ebitengine reads a button, an axis or a hat that the gamepad lacks as at rest.
func guessLayout(model string, axes []float64) string {
	fields := []string{model, "Gamepad", "leftx:a0", "lefty:a1", "dpup:h0.1", "dpright:h0.2", "dpdown:h0.4", "dpleft:h0.8"}
	for i, name := range strings.Fields("a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick") {
		fields = append(fields, fmt.Sprintf("%s:b%d", name, i))
	}
	// A trigger or a throttle rests at one end, and would hold a stick there.
	wanted := []string{"rightx", "righty"}
	for i := 2; i < len(axes) && len(wanted) > 0; i++ {
		if math.Abs(axes[i]) < 0.5 {
			fields, wanted = append(fields, fmt.Sprintf("%s:a%d", wanted[0], i)), wanted[1:]
		}
	}
	return strings.Join(fields, ",")
}
