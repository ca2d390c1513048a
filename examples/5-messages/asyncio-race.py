import asyncio

balance = 100
paid = []

async def withdraw(amount):
    global balance
    if balance >= amount:
        await pay_out(amount)
        balance -= amount

async def pay_out(amount):
    await asyncio.sleep(0.1)  # the network
    paid.append(amount)

async def main():
    await asyncio.gather(
        withdraw(80), withdraw(60))
    assert balance >= 0, 'overdrawn'
    assert paid, 'nobody was paid'
    assert balance + sum(paid) == 100

asyncio.run(main())
