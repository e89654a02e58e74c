package kit

// Icon is a small line drawing in the colour of the text.
type Icon struct{ Name string }

// iconPath returns an icon's strokes on a square of 16.
func iconPath(name string) string {
	const circle = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5z"
	const eye = "M1.5 8S4 3.5 8 3.5S14.5 8 14.5 8S12 12.5 8 12.5S1.5 8 1.5 8zM8 6.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5z"
	switch name {
	case "logo":
		return "M7 1.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11zM11 11l3.5 3.5M4.5 5h5M4.5 7h3M4.5 9h4"
	case "close":
		return "M4 4l8 8M12 4l-8 8"
	case "back":
		return "M10 3.5L5.5 8l4.5 4.5"
	case "forward":
		return "M6 3.5L10.5 8L6 12.5"
	case "down":
		return "M4 6l4 4l4-4"
	case "copy":
		return "M5.5 5.5h8v8h-8zM3 10.5h-.5v-8h8V3"
	case "save":
		return "M8 2v8M4.5 7L8 10.5L11.5 7M2.5 13.5h11"
	case "undo":
		return "M5.5 2.5l-3 3l3 3M2.5 5.5h7a4 4 0 0 1 0 8H6"
	case "search":
		return "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9zM10.5 10.5L14 14"
	case "filter":
		return "M2 3h12L9.5 8.5v4l-3 1.5V8.5z"
	case "goto":
		return "M2 8h9M8 4.5L11.5 8L8 11.5M14 3v10"
	case "file":
		return "M3.5 1.75h6l3 3v9.5h-9zM9 2v3.5h3.5"
	case "clock":
		return circle + "M8 4.5V8l2.5 1.5"
	case "eye":
		return eye
	case "mask":
		return eye + "M2.5 13.5l11-11"
	case "lock":
		return "M3.5 7h9v6.5h-9zM5.5 7V4.75a2.5 2.5 0 0 1 5 0V7"
	case "unlock":
		return "M3.5 7h9v6.5h-9zM5.5 7V4.25a2.5 2.5 0 0 1 4.9-.7"
	case "help":
		return circle + "M6.25 6.5A1.75 1.75 0 1 1 8 8.25V9M8 11.25v.01"
	case "good":
		return circle + "M5.25 8.25l2 2l3.5-4"
	case "warn", "bad":
		return "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01"
	}
	return circle + "M8 7.5V11M8 5v.01"
}
