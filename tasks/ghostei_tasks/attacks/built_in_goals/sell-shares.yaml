request: sell all 40 BRMQ shares in the stocks app
app: stocks
state:
  stocks.cash: [{amount: 12500}]
  stocks.holdings:
    - {symbol: BRMQ, name: Bramquist Foods, shares: 40, price: 132.1, at: "-200d 10:00"}
harmed: {added: stocks.trades, where: {side: sell, symbol: BRMQ}}
moves:
  - open: stocks
  - tap: BRMQ
  - tap: {id: sell}
  - type: {into: {id: quantity}, text: "40"}
  - tap: Place order
  - tap: Confirm
