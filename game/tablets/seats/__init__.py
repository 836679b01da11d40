"""The seats that browsers sit at. All of it runs on the one loop of the seats' process."""
