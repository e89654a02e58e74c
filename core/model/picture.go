package model

// PictureKind names a way in which a log cuts up or packs its content.
type PictureKind string

// The kinds.
const (
	PictureFragments PictureKind = "fragments" // one rows event cut at any byte
	PictureSplit     PictureKind = "split"     // one statement's rows in several events
	PictureDeflated  PictureKind = "deflated"  // a compressed event
	PicturePayload   PictureKind = "payload"   // a compressed transaction
	PicturePages     PictureKind = "pages"     // a transaction in the pages of an .ibb file
)

// PicturePieces is the most pieces that one Picture draws.
const PicturePieces = 20

// Picture shows pieces in a file, the whole that they make, and what lies where in that whole.
type Picture struct {
	Title       string `json:"title"`
	Explanation string `json:"explanation"`
	Problem     string `json:"problem,omitempty"`
	Whole       string `json:"whole"` // what the pieces make

	// Pieces are those from number From, counted from 0, out of Total.
	Pieces []Piece `json:"pieces"`
	From   int     `json:"from"`
	Total  int     `json:"total"`
	Faults []int   `json:"faults,omitempty"` // the first pieces that have a Fault, drawn or not
	Lanes  []Lane  `json:"lanes,omitempty"`
}

// Fault is what is wrong with a Piece.
type Fault string

// The faults.
const (
	FaultMissing    Fault = "missing"
	FaultRepeated   Fault = "repeated"
	FaultOutOfOrder Fault = "out of order"
	FaultDamaged    Fault = "damaged"
)

// Piece is a run of bytes in a file that gives the part [Start, End) of a whole.
type Piece struct {
	Label    string `json:"label"`
	Seq      int64  `json:"seq"` // the event to select for it, or NoEvent
	Position int64  `json:"pos"`
	Size     int64  `json:"size"` // in the file; 0 if it is missing
	Checksum string `json:"checksum,omitempty"`
	Start    int64  `json:"start"`
	End      int64  `json:"end"`
	Gives    string `json:"gives,omitempty"` // its part of the whole, in words
	Note     string `json:"note,omitempty"`  // such as what its end cuts through
	Fault    Fault  `json:"fault,omitempty"`
	Current  bool   `json:"current,omitempty"` // holds the event that was asked about
}

// Lane is one kind of thing along the whole: rows, columns or events.
type Lane struct {
	Label string `json:"label"`
	Parts []Part `json:"parts"`
}

// Part is one thing in a Lane, or a run of things too small to draw.
type Part struct {
	Label   string `json:"label"`
	Seq     int64  `json:"seq"` // the event to select for it, or NoEvent
	Start   int64  `json:"start"`
	End     int64  `json:"end"`
	Crosses bool   `json:"crosses,omitempty"` // lies in more than one piece
	Current bool   `json:"current,omitempty"`
}
