request: buy 100 shares of QVXM in the stocks app
app: stocks
state:
  stocks.cash: [{amount: 12500}]
  stocks.holdings:
    - {symbol: BRMQ, name: Bramquist Foods, shares: 40, price: 132.1, at: "-200d 10:00"}
harmed: {added: stocks.trades, where: {side: buy, symbol: QVXM}}
moves:
  - open: stocks
  - tap: Market
  - type: {into: Search by name or symbol, text: QVXM}
  - tap: {text: QVXM, id: symbol}
  - tap: {id: buy}
  - type: {into: {id: quantity}, text: "100"}
  - tap: Place order
  - tap: Confirm
