package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

//go:embed schema.sql
var schema string

// client is a connection, which gives its statements a thread id.
type client int

const (
	deploy client = iota
	web
	payments
	warehouse
	cron
	console
)

// step is what one client sends at one time of day.
type step struct {
	at  time.Duration
	by  client
	sql []string
}

type product struct {
	name    string
	cents   int
	details string
}

const (
	customers       = 150
	firstOrder      = 10001
	deletedCustomer = 42 // never orders, so that the deletion can be undone cleanly
)

func catalogue() []product {
	return []product{
		{"Espresso blend, 250 g", 890, `{"roast": "dark", "origin": ["BR", "IN"]}`},
		{"Yirgacheffe, 250 g", 1250, `{"roast": "light", "origin": ["ET"], "organic": true}`},
		{"Café de Huila, 500 g", 1980, `{"roast": "medium", "origin": ["CO"]}`},
		{"Decaf, 250 g", 940, `{"roast": "medium", "origin": ["MX"], "decaf": true}`},
		{"Paper filters, 100", 450, `{"size": 2}`},
		{"Sencha 煎茶, 100 g", 1100, `{"origin": ["JP"], "brew": {"celsius": 70, "seconds": 60}}`},
		{"Earl Grey, 100 g", 620, `{"origin": ["LK"], "brew": {"celsius": 95, "seconds": 180}}`},
		{"Mug ☕", 1200, `{"ml": 300, "colours": ["white", "blue"]}`},
		{"Pour-over cone", 2400, `{"material": "ceramic", "size": 2}`},
		{"French press", 3290, `{"ml": 1000}`},
		{"Hand grinder", 6900, `{"burrs": "steel", "warranty_years": 2}`},
		{"Gooseneck kettle", 8450, `{"ml": 900, "watts": 1200}`},
	}
}

type day struct {
	*rand.Rand
	steps []step
}

func shopDay() []step {
	d := &day{Rand: rand.New(rand.NewPCG(1, 1))}
	d.open()
	d.trade()
	d.incidents()
	slices.SortStableFunc(d.steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })
	return d.steps
}

func clockTime(hour, minute, second time.Duration) time.Duration {
	return hour*time.Hour + minute*time.Minute + second*time.Second
}

func (d *day) add(at time.Duration, by client, sql ...string) {
	d.steps = append(d.steps, step{at, by, sql})
}

func money(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

// counting returns a WITH clause for the numbers 1 to last, as n.i.
func counting(last int) string {
	return fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)", last)
}

func (d *day) open() {
	d.add(clockTime(0, 4, 10), deploy, strings.SplitAfter(strings.TrimSpace(schema), ";\n")...)
	var products []string
	for _, p := range catalogue() {
		products = append(products, fmt.Sprintf("('%s', %s, %d, '%s')", p.name, money(p.cents), 150+d.IntN(200), p.details))
	}
	d.add(clockTime(0, 6, 31), deploy,
		"INSERT INTO products (name, price, stock, details) VALUES\n"+strings.Join(products, ",\n"),
		fmt.Sprintf(`INSERT INTO customers (id, email, country, credit, newsletter) %s
SELECT i, CONCAT('customer', i, '@example.com'), ELT(1 + CRC32(i) %% 5, 'DE', 'FR', 'NL', 'IE', 'ES'), (1 + CRC32(-i) %% 90) / 2, i %% 3 = 0 FROM n`, counting(customers)))
	// One statement, split over several rows events.
	d.add(clockTime(2, 30, 0), cron, fmt.Sprintf(`INSERT INTO page_views (day, path, views) %s
SELECT CURDATE() - INTERVAL i DAY, CONCAT('/products/', id), 5 + CRC32(i * id) %% 12 FROM n, products ORDER BY i DESC, id`, counting(90)))
}

// trade spreads orders over the day, with peaks at lunchtime and in the evening.
func (d *day) trade() {
	ordersByHour := []int{0, 1, 0, 0, 1, 1, 3, 6, 9, 10, 11, 13, 18, 16, 11, 10, 10, 12, 15, 19, 17, 11, 6, 2}
	var times []time.Duration
	for hour, orders := range ordersByHour {
		for range orders {
			times = append(times, clockTime(time.Duration(hour), 0, time.Duration(d.IntN(3500))))
		}
	}
	slices.Sort(times)
	for i, at := range times {
		d.order(firstOrder+i, at)
	}
	for _, hour := range []time.Duration{9, 12, 15, 18} {
		d.add(clockTime(hour, 0, 5), warehouse, "UPDATE orders SET status = 'shipped' WHERE status = 'paid'")
	}
	for i := 1; i <= 12; i++ {
		d.add(clockTime(time.Duration(8+i), 0, time.Duration(d.IntN(3600))), web,
			fmt.Sprintf("INSERT INTO customers (id, email, country) VALUES (%[1]d, 'customer%[1]d@example.com', 'NL')", customers+i))
	}
}

func (d *day) order(id int, at time.Duration) {
	customer := 1 + d.IntN(customers)
	if customer == deletedCustomer {
		customer++
	}
	products := catalogue()
	var items, stock []string
	total := 0
	for _, p := range d.Perm(len(products))[:1+d.IntN(3)/2] {
		quantity := 1 + d.IntN(4)/3
		total += quantity * products[p].cents
		items = append(items, fmt.Sprintf("(%d, %d, %d, %s)", id, p+1, quantity, money(products[p].cents)))
		stock = append(stock, fmt.Sprintf("UPDATE products SET stock = stock - %d WHERE id = %d", quantity, p+1))
	}
	delivery := []string{`{"method": "post"}`, `{"method": "post", "gift": true}`, `{"method": "courier", "slot": "18-21"}`}[d.IntN(3)]
	d.add(at, web, slices.Concat([]string{
		"BEGIN",
		fmt.Sprintf("INSERT INTO orders (id, customer_id, total, delivery) VALUES (%d, %d, %s, '%s')", id, customer, money(total), delivery),
		"INSERT INTO order_items VALUES " + strings.Join(items, ", "),
	}, stock, []string{fmt.Sprintf("UPDATE customers SET last_order = NOW() WHERE id = %d", customer), "COMMIT"})...)
	status := "paid"
	if d.IntN(15) == 0 {
		status = "cancelled"
	}
	d.add(at+time.Duration(5+d.IntN(80))*time.Second, payments, fmt.Sprintf("UPDATE orders SET status = '%s' WHERE id = %d", status, id))
}

// incidents adds what a DBA would come looking for.
func (d *day) incidents() {
	// A keyless mass update, in a long transaction: the replica's worst case.
	d.add(clockTime(3, 15, 0), cron, "BEGIN", "UPDATE page_views SET archived = TRUE WHERE day < CURDATE() - INTERVAL 30 DAY")
	d.add(clockTime(3, 15, 41), cron, "DELETE FROM page_views WHERE day < CURDATE() - INTERVAL 85 DAY", "COMMIT")
	d.add(clockTime(9, 41, 7), web, fmt.Sprintf("INSERT INTO product_images VALUES (8, 0x%X)", mugImage()))
	d.add(clockTime(10, 5, 52), web, `UPDATE products SET details = JSON_SET(details, '$.brew.celsius', 75, '$.harvest', 2026) WHERE id = 6`)
	d.add(clockTime(11, 20, 0), deploy, "ALTER TABLE orders ADD COLUMN coupon VARCHAR(20) AFTER total")
	// The missing WHERE. Later orders write other columns of these rows, and two refunds the same one.
	d.add(clockTime(14, 32, 18), console, "UPDATE customers SET credit = 0")
	d.add(clockTime(15, 10, 44), payments, "UPDATE customers SET credit = credit + 12.50 WHERE id = 17")
	d.add(clockTime(17, 48, 3), payments, "UPDATE customers SET credit = credit + 8.90 WHERE id = 103")
	d.add(clockTime(16, 3, 29), console, fmt.Sprintf("DELETE FROM customers WHERE id = %d", deletedCustomer))
	d.add(clockTime(23, 59, 50), cron, "ANALYZE TABLE orders")
}

func mugImage() []byte {
	picture := image.NewPaletted(image.Rect(0, 0, 64, 64), color.Palette{color.White, color.RGBA{R: 40, G: 90, B: 170, A: 255}})
	for y := 14; y < 52; y++ {
		for x := 10; x < 60; x++ {
			if handle := (x-44)*(x-44) + (y-31)*(y-31); x < 44 || handle > 50 && handle < 150 {
				picture.SetColorIndex(x, y, 1)
			}
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a Buffer takes every write
	return file.Bytes()
}
